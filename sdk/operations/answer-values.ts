// An answer that has a number for each row.
import { arrayOfDoubles } from "../../shared/distribution/weights.ts";
import type { Host } from "../../shared/work/host.ts";
import { checkLimit } from "../../shared/work/limits.ts";
import type { Task } from "../../shared/work/task.ts";

/** Refuses too long an answer before the work, and claims the array that it is worked out in. */
export function claimAnswer(rows: number, what: string, host: Host): Task<void> {
  checkLimit(host.limits, "answerValues", rows, `${what} in the answer`);
  return host.claim(Float64Array.BYTES_PER_ELEMENT * rows, "the answer");
}

/** Several times as fast as `Array.from`. It fits in the claims of the cells, which are garbage by now. */
export function plainArray(values: Float64Array): number[] {
  const plain = arrayOfDoubles(values.length);
  for (let i = 0; i < values.length; i++) plain[i] = values[i];
  return plain;
}
