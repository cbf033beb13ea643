// The Workflow instances that work on a job, one after another.
import type { Env } from "../env.ts";
import { isActive, type JobRecord } from "./record.ts";

export function firstInstance(): string {
  return `${crypto.randomUUID()}_1`;
}

export function nextInstance(instance: string): string {
  return instance.replace(/\d+$/, (count) => String(Number(count) + 1));
}

/** Unlike `create`, `createBatch` passes over an instance that exists, so this may be called twice. */
export async function startInstance(env: Env, job: JobRecord): Promise<void> {
  if (isActive(job)) await env.JOBS.createBatch([{ id: job.instance, params: { id: job.id } }]);
}

/** Whether the platform ended the job's instance before it could record that. */
export async function hasDied(env: Env, job: JobRecord): Promise<boolean> {
  // One that is not found is about to be created.
  const instance = await env.JOBS.get(job.instance).catch(() => undefined);
  const state = await instance?.status();
  return state?.status === "errored" || state?.status === "terminated";
}
