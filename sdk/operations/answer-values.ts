// An answer that has a number for each row.
import type { Host } from "../../shared/work/host.ts";
import { checkLimit } from "../../shared/work/limits.ts";
import type { Task } from "../../shared/work/task.ts";

/** Once in a typed array, and once in a plain one. */
const BYTES_PER_VALUE = 16;

export function claimAnswer(rows: number, what: string, host: Host): Task<void> {
  checkLimit(host.limits, "answerValues", rows, `${what} in the answer`);
  return host.claim(BYTES_PER_VALUE * rows, "the answer");
}

/** Several times as fast as `Array.from`, which goes through an iterator. */
export function plainArray(values: Float64Array): number[] {
  const plain = new Array<number>(values.length);
  for (let i = 0; i < values.length; i++) plain[i] = values[i];
  return plain;
}
