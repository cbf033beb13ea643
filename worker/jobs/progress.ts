// A step's progress between checkpoints. It has an object of its own, so that it never races a change of the record.
import type { JobProgress } from "../../sdk/contracts/jobs.ts";
import { putUnlessRaced } from "../storage/replace.ts";
import { type JobRecord, scratchKey } from "./record.ts";

interface Note {
  /** The checkpoint that the step started from. */
  checkpoint?: string;
  progress: JobProgress;
}

export async function writeProgress(bucket: R2Bucket, job: JobRecord, progress: JobProgress): Promise<void> {
  const note: Note = { checkpoint: job.checkpoint, progress };
  await putUnlessRaced(bucket, scratchKey(job.id, "progress"), JSON.stringify(note));
}

/** `progress` is absent where the record's own is newer. `heardAt` is the time of the last word from the job. */
export async function readProgress(
  bucket: R2Bucket,
  job: JobRecord,
): Promise<{ progress?: JobProgress; heardAt: number }> {
  const object = await bucket.get(scratchKey(job.id, "progress"));
  if (object === null) return { heardAt: Date.parse(job.created) };
  const { checkpoint, progress } = await object.json<Note>();
  return { progress: checkpoint === job.checkpoint ? progress : undefined, heardAt: object.uploaded.getTime() };
}
