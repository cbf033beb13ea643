import type { Env } from "../env.ts";

export interface Settings {
  /** Counted work after which a step stops at its next chance. */
  stepWork: number;
  /** Bytes of CSV in one part of the dataset. */
  partBytes: number;
  /** R2 calls after which an instance hands the job to a new one. */
  runSubrequests: number;
}

export function settingsOf(env: Env): Settings {
  return {
    // About 5 seconds of the 30 that a step may take, which leaves room for a slower core and for the way to the next chance.
    stepWork: Number(env.JOB_STEP_WORK) || 2e9,
    partBytes: Number(env.JOB_PART_BYTES) || 2 * 2 ** 20,
    // An instance may make 10,000 in all. The rest is for its last step, and for attempts that fail.
    runSubrequests: Number(env.JOB_RUN_SUBREQUESTS) || 4000,
  };
}
