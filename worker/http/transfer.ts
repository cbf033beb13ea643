// The pace that a caller must keep while a body holds memory, in either direction.
import { wait } from "../../sdk/run.ts";
import type { Task } from "../../shared/work/task.ts";
import { HttpProblem } from "./problem.ts";

export const PIECE_BYTES = 2 ** 18;
const PIECE_SECONDS = 8;

export function tooSlow(reason: string): HttpProblem {
  return new HttpProblem("invalid_request", `${reason} Send it again over a faster connection.`, {
    as: { status: 408, title: "The request was too slow" },
  });
}

/** Waits for one piece to arrive or to be taken. */
export function* inTime<Value>(transfer: Promise<Value>): Task<Value> {
  const { promise: late, reject } = Promise.withResolvers<never>();
  const reason = `A body must move at least ${PIECE_BYTES / 1024} KB in every ${PIECE_SECONDS} seconds.`;
  const timer = setTimeout(() => reject(tooSlow(reason)), PIECE_SECONDS * 1000);
  try {
    return yield* wait(Promise.race([transfer, late]));
  } finally {
    clearTimeout(timer);
  }
}
