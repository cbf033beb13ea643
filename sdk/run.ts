import type { Task } from "../shared/work/task.ts";

export interface RunOptions {
  signal?: AbortSignal;
  /** Lets other work in when the task pauses. By default, one turn of the event loop. */
  breathe?: () => Promise<unknown>;
}

/** A timer idles for a millisecond or more, so Node's quicker way is taken where it exists. */
function nextTurn(): Promise<void> {
  const { setImmediate: later = setTimeout } = globalThis as { setImmediate?: (then: () => void) => unknown };
  return new Promise((resolve) => later(() => resolve()));
}

/** Runs a task to its end. A promise that it yields is awaited, and a failure or an abort is thrown through it. */
export async function run<Result>(
  task: Task<Result>,
  { signal, breathe = nextTurn }: RunOptions = {},
): Promise<Result> {
  signal?.throwIfAborted();
  let step = task.next();
  while (!step.done) {
    let value: unknown;
    try {
      value = await (step.value ?? breathe());
      signal?.throwIfAborted();
    } catch (error) {
      step = task.throw(error);
      continue;
    }
    step = task.next(value);
  }
  signal?.throwIfAborted();
  return step.value;
}

/** Waits for a promise inside a task that `run` runs. */
export function* wait<Value>(promise: Promise<Value>): Task<Value> {
  return (yield promise) as Value;
}
