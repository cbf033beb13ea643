import type { FitRequest } from "../../../../sdk/local.ts";
import { type Asking, useAnswer } from "../../hooks/use-answer.ts";
import { useResetState } from "../../hooks/use-reset-state.ts";

export interface Training extends Asking<"train"> {
  start: () => void;
  cancel: () => void;
}

/** Trains when told to, or at once if `eager`. A change of `draft` ends the training and drops its model. */
export function useTraining(draft: FitRequest | undefined, eager: boolean): Training {
  const [request, setRequest] = useResetState(draft, () => (eager ? draft : undefined));
  const asking = useAnswer("train", request, { withProgress: true });
  return {
    ...asking,
    latest: asking.latest?.request === request ? asking.latest : undefined,
    problem: asking.busy ? undefined : asking.problem,
    start: () => setRequest(draft && { ...draft }),
    cancel: () => setRequest(undefined),
  };
}
