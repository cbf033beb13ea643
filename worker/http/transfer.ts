// The pace that a caller must keep while a body holds memory, in either direction.
import { wait } from "../../sdk/run.ts";
import type { Task } from "../../shared/work/task.ts";
import { HttpProblem, hungUp } from "./problem.ts";

export const PIECE_BYTES = 2 ** 18;
const PIECE_SECONDS = 8;
const LONGEST_DRAIN_MS = 500;
const DRAINED_AT_ONCE = 2 ** 15;
const MOST_DRAINED = 2 ** 25;

function tooSlow(): HttpProblem {
  const pace = `A body must move at least ${PIECE_BYTES / 1024} KB in every ${PIECE_SECONDS} seconds.`;
  return new HttpProblem("invalid_request", `${pace} Send it again over a faster connection.`, {
    as: { status: 408, title: "The request was too slow" },
  });
}

/** For a read or write that failed. */
export function brokenOff(): never {
  throw hungUp();
}

/** Waits for one piece to arrive or to be taken. */
export function* inTime<Value>(transfer: Promise<Value>): Task<Value> {
  const { promise: late, reject } = Promise.withResolvers<never>();
  const timer = setTimeout(() => reject(tooSlow()), PIECE_SECONDS * 1000);
  try {
    return yield* wait(Promise.race([transfer, late]));
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Reads and drops the rest of a refused body, within bounds. A connection that is closed on unread bytes is reset,
 * which can lose the answer, and ends `wrangler dev`.
 */
export function drain(reader: ReadableStreamBYOBReader): Promise<void> {
  return Promise.race([readOn(reader).catch(() => {}), scheduler.wait(LONGEST_DRAIN_MS)]);
}

export async function drainUnread({ body }: Request): Promise<void> {
  if (body !== null && !body.locked) await drain(body.getReader({ mode: "byob" }));
}

async function readOn(reader: ReadableStreamBYOBReader): Promise<void> {
  let piece = new Uint8Array(DRAINED_AT_ONCE);
  for (let drained = 0; drained < MOST_DRAINED; drained += DRAINED_AT_ONCE) {
    const { done, value } = await reader.readAtLeast(DRAINED_AT_ONCE, piece);
    if (done) return;
    piece = new Uint8Array(value.buffer);
  }
}
