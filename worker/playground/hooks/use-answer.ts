import { useLayoutEffect, useState } from "preact/hooks";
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

/** Asks the engine whenever `request` is a new object. The call before is cancelled, and never heard from again. */
export function useAnswer<Name extends OperationName>(
  name: Name,
  request: RequestOf<Name> | undefined,
  { delay = 0, withProgress = false }: AnswerOptions = {},
): Asking<Name> {
  const [state, setState] = useState<State<Name>>({});

  useLayoutEffect(() => {
    if (!request) return setState({});
    const controller = new AbortController();
    const { signal } = controller;
    const update = (change: State<Name>): void => {
      if (!signal.aborted) setState((before) => ({ ...before, ...change }));
    };
    const onProgress = withProgress ? (progress: Progress): void => update({ running: request, progress }) : undefined;
    const timer = setTimeout(async () => {
      const { answer, problem } = await ask(name, request, { signal, onProgress });
      update({ ended: request, problem, ...(answer && { latest: { request, answer } }) });
    }, delay);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [name, request, delay, withProgress]);

  if (!request) return { busy: false };
  const { latest, problem, running, progress, ended } = state;
  return { latest, problem, progress: running === request ? progress : undefined, busy: ended !== request };
}
