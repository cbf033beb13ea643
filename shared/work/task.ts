/**
 * Work that can pause. The core only ever delegates (`yield* host.…`); what is yielded is between a host and whoever
 * runs the task. A host may throw through a task to stop it, so a task catches nothing but a `Refusal`.
 * On a hot path, declare generators at the top level: V8 spends microseconds on each `function*` expression.
 */
export type Task<Result> = Generator<unknown, Result, unknown>;

/** Runs a task whose host waits for nothing. */
export function runNow<Result>(task: Task<Result>): Result {
  for (;;) {
    const step = task.next();
    if (step.done) return step.value;
  }
}

/** A task that has its result already. */
// biome-ignore lint/correctness/useYield: there is nothing to wait for
export function* ready<Result>(result: Result): Task<Result> {
  return result;
}

/** The task with nothing to do. A finished generator can be delegated to again, so hot paths share this one. */
export const DONE: Task<void> = ready(undefined);
