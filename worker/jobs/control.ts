// What a caller can do with a job.
import type { JobRequest } from "../../sdk/contracts/jobs.ts";
import { problemOf } from "../../sdk/contracts/problem-codes.ts";
import { quote } from "../../shared/phrases.ts";
import { invalid } from "../../shared/refusal.ts";
import type { Env } from "../env.ts";
import { HttpProblem } from "../http/problem.ts";
import { noSuchDataset, pin, unpin } from "../storage/datasets.ts";
import { receiptFor } from "../storage/receipts.ts";
import { ensureInstance, firstInstance } from "./instances.ts";
import { writeData } from "./plain-data.ts";
import { readProgress } from "./progress.ts";
import {
  addJob,
  changeJob,
  cleanUp,
  deleteJob,
  isActive,
  isRunBy,
  type JobRecord,
  readJob,
  scratchKey,
} from "./record.ts";
import { type PackedRequest, packRequest } from "./request.ts";

const LONG_SILENCE_MS = 10_000;

export async function createJob(env: Env, request: JobRequest, idempotencyKey?: string): Promise<JobRecord> {
  const packed = packRequest(request);
  const id = await receiptFor(env.STORE, idempotencyKey, "job", ...packed);
  const job = (await readJob(env.STORE, id)) ?? (await recordJob(env.STORE, id, request, packed));
  if (isActive(job)) await ensureInstance(env, job);
  return job;
}

/** The job, with the progress that its step has made since the last checkpoint. */
export async function inspectJob(env: Env, id: string): Promise<JobRecord> {
  const job = found(id, await readJob(env.STORE, id));
  if (!isActive(job)) return job;
  const { progress, heardAt } = await readProgress(env.STORE, job);
  // Its instance may have died, or never been created, or be a local one, which waits to be woken after a restart.
  if (Date.now() - heardAt > LONG_SILENCE_MS && !(await ensureInstance(env, job))) {
    return found(id, await interruptJob(env.STORE, id, job.instance));
  }
  return progress ? { ...job, status: "running", progress } : job;
}

/** Records a failure that is not the request's fault, and keeps all that a retry needs. */
export function interruptJob(bucket: R2Bucket, id: string, instance: string): Promise<JobRecord | undefined> {
  const error = problemOf(
    "internal",
    `The job was interrupted. POST /v1/jobs/${id}/retry goes on from its checkpoint.`,
  );
  return changeJob(bucket, id, (job) => isRunBy(job, instance) && { status: "failed", error, resumable: true });
}

/** A new instance takes the job over, so this is safe whether or not the last one is still at work. */
export async function retryJob(env: Env, id: string): Promise<JobRecord> {
  const again = { status: "queued", instance: firstInstance(), error: undefined, resumable: undefined } as const;
  const job = found(id, await changeJob(env.STORE, id, (held) => canGoOn(held) && again));
  if (isActive(job)) await ensureInstance(env, job);
  await cleanUp(env.STORE, id, job);
  if (isActive(job) || job.status === "done") return job;
  const why = job.error ? `failed for good. ${job.error.detail}` : "was cancelled.";
  throw invalid("", `This job has no checkpoint to go on from, so create a new one. It ${why}`);
}

export async function cancelJob(bucket: R2Bucket, id: string): Promise<JobRecord> {
  const cancelled = { status: "cancelled", error: undefined, resumable: undefined } as const;
  const job = found(id, await changeJob(bucket, id, (held) => canGoOn(held) && cancelled));
  await cleanUp(bucket, id, job);
  return job;
}

export async function purgeJob(bucket: R2Bucket, id: string): Promise<void> {
  await cancelJob(bucket, id);
  await deleteJob(bucket, id);
}

async function recordJob(bucket: R2Bucket, id: string, request: JobRequest, packed: PackedRequest): Promise<JobRecord> {
  const name = (request.train ?? request.reweight)?.dataset as string;
  const dataset = await pin(bucket, name, id);
  if (!dataset) {
    await unpin(bucket, name, id);
    throw noSuchDataset(name);
  }
  await writeData(bucket, scratchKey(id, "request"), packed);
  return addJob(bucket, {
    id,
    kind: request.train ? "train" : "reweight",
    dataset,
    status: "queued",
    created: new Date().toISOString(),
    instance: firstInstance(),
    progress: { phase: "reading", rows: 0 },
    usage: { steps: 0, reads: 0, writes: 0 },
  });
}

function canGoOn(job: JobRecord): boolean {
  return isActive(job) || job.resumable === true;
}

function found(id: string, job: JobRecord | undefined): JobRecord {
  if (job) return job;
  throw noSuchJob(id);
}

export function noSuchJob(id: string): HttpProblem {
  return new HttpProblem("not_found", `There is no job ${quote(id)}. GET /v1/jobs lists those that there are.`);
}
