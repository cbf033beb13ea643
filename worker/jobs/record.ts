// What R2 holds of a job.
//   jobs/ID        its record, changed only by compare-and-swap
//   scratch/ID/    its request, progress, checkpoint and blocks, until it ends
//   results/ID/    its answer and output
import type { JobInfo, JobProgress, JobUsage } from "../../sdk/contracts/jobs.ts";
import type { Problem } from "../../sdk/contracts/problem.ts";
import { type DatasetFile, unpin } from "../storage/datasets.ts";
import { deleteUnder, listPage } from "../storage/prefix.ts";
import { replace } from "../storage/replace.ts";

export interface JobRecord extends Omit<JobInfo, "dataset"> {
  dataset: DatasetFile;
  /** The one Workflow instance that may work on the job. Any other stops when it sees this. */
  instance: string;
  /** The key of the checkpoint to go on from. */
  checkpoint?: string;
  progress: JobProgress;
  usage: JobUsage;
  error?: Problem;
  /** It failed, and its scratch objects are kept for a retry. */
  resumable?: boolean;
  output?: { pieces: number; bytes: number };
}

const RECORDS = "jobs/";

export function scratchKey(id: string, name: string): string {
  return `scratch/${id}/${name}`;
}

export function resultKey(id: string, name: string): string {
  return `results/${id}/${name}`;
}

/** An object goes missing under an attempt that another has overtaken. The Workflow then tries the step again. */
export function present(object: R2ObjectBody | null): R2ObjectBody {
  if (object === null) throw new Error("An object that the job needs is not in R2.");
  return object;
}

export function isActive({ status }: JobRecord): boolean {
  return status === "queued" || status === "running";
}

export function isRunBy(job: JobRecord | undefined, instance: string): job is JobRecord {
  return job !== undefined && isActive(job) && job.instance === instance;
}

export function infoOf({ id, kind, dataset, status, created }: JobRecord): JobInfo {
  return { id, kind, dataset: dataset.name, status, created };
}

export async function readJob(bucket: R2Bucket, id: string): Promise<JobRecord | undefined> {
  return (await bucket.get(RECORDS + id))?.json<JobRecord>();
}

/** Stores the record unless there is one, and returns the one that there then is. */
export function addJob(bucket: R2Bucket, job: JobRecord): Promise<JobRecord> {
  return replace<JobRecord>(bucket, RECORDS + job.id, (held) => held ?? job, forList);
}

/** Makes the changes that `decide` asks for, if any, and returns the record as it then is. */
export function changeJob(
  bucket: R2Bucket,
  id: string,
  decide: (job: JobRecord) => Partial<JobRecord> | false | undefined,
): Promise<JobRecord | undefined> {
  const change = (job: JobRecord | undefined): JobRecord => {
    const changes = job && decide(job);
    return (changes ? { ...job, ...changes } : job) as JobRecord;
  };
  return replace(bucket, RECORDS + id, change, forList);
}

export async function deleteJob(bucket: R2Bucket, id: string): Promise<void> {
  await deleteUnder(bucket, resultKey(id, ""));
  await bucket.delete(RECORDS + id);
}

export async function listJobs(bucket: R2Bucket, after?: string): Promise<{ jobs: JobInfo[]; cursor?: string }> {
  const { page, cursor } = await listPage(bucket, RECORDS, after);
  return { jobs: page.map(({ info }) => JSON.parse(info)), cursor };
}

/** Deletes what a job that has ended no longer needs. `job` is absent where it was purged. */
export async function cleanUp(bucket: R2Bucket, id: string, job: JobRecord | undefined): Promise<void> {
  if (job && (isActive(job) || job.resumable)) return;
  await deleteUnder(bucket, scratchKey(id, ""));
  if (job?.status !== "done") await deleteUnder(bucket, resultKey(id, ""));
  if (job) await unpin(bucket, job.dataset.name, id);
}

function forList(job: JobRecord): Record<string, string> {
  return { info: JSON.stringify(infoOf(job)) };
}
