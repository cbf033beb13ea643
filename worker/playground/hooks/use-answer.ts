import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Progress } from "../../../sdk/local.ts";
import { type AnswerOf, ask, type OperationName, type RequestOf } from "../engine/ask.ts";
import type { Problem } from "../engine/problem.ts";

export interface Answered<Name extends OperationName> {
  request: RequestOf<Name>;
  answer: AnswerOf<Name>;
}

export interface Asking<Name extends OperationName> {
  /** The latest answer, with the request that it answers. It stays while a newer request runs, or fails. */
  latest?: Answered<Name>;
  /** Why the request that ended last has no answer. */
  problem?: Problem;
  progress?: Progress;
  busy: boolean;
}

interface State<Name extends OperationName> extends Omit<Asking<Name>, "busy"> {
  /** The request that `progress` is of. */
  running?: RequestOf<Name>;
  ended?: RequestOf<Name>;
}

interface AnswerOptions {
  /** Milliseconds to wait for typing to pause. */
  delay?: number;
  withProgress?: boolean;
}

/**
 * Asks the engine whenever `request` is a new object, and cancels the call before. If that one had finished, it is
 * still shown, unless a newer one is: on a slow device, every answer to a dragged slider comes after the next request.
 */
export function useAnswer<Name extends OperationName>(
  name: Name,
  request: RequestOf<Name> | undefined,
  { delay = 0, withProgress = false }: AnswerOptions = {},
): Asking<Name> {
  const [state, setState] = useState<State<Name>>({});
  const calls = useRef({ made: 0, shown: 0 }).current;

  useLayoutEffect(() => {
    const call = ++calls.made;
    if (!request) {
      calls.shown = call;
      return setState({});
    }
    const controller = new AbortController();
    const { signal } = controller;
    const update = (change: State<Name>): void => setState((before) => ({ ...before, ...change }));
    const report = (progress: Progress): unknown => signal.aborted || update({ running: request, progress });
    ask(name, request, { signal, delay, onProgress: withProgress ? report : undefined }).then((outcome) => {
      if (!outcome || call < calls.shown) return;
      calls.shown = call;
      const { answer, problem } = outcome;
      update({ ended: request, problem, ...(answer && { latest: { request, answer } }) });
    });
    return () => controller.abort();
  }, [name, request, delay, withProgress]);

  if (!request) return { busy: false };
  const { latest, problem, running, progress, ended } = state;
  return { latest, problem, progress: running === request ? progress : undefined, busy: ended !== request };
}
