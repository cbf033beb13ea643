// The Workflow instances that work on a job, one after another.
import type { Env } from "../env.ts";
import type { JobRecord } from "./record.ts";

export function firstInstance(): string {
  return `${crypto.randomUUID()}_1`;
}

export function nextInstance(instance: string): string {
  return instance.replace(/\d+$/, (count) => String(Number(count) + 1));
}

/**
 * Creates the job's instance unless it exists. False where the platform has ended that one.
 * A local `create` never fails, which keeps clear of the local `get` and `createBatch`. Those leak RPC stubs, and
 * workerd can crash while it warns of that.
 */
export async function ensureInstance({ JOBS }: Env, { id, instance }: JobRecord): Promise<boolean> {
  try {
    await JOBS.create({ id: instance, params: { id } });
    return true;
  } catch {
    const { status } = await (await JOBS.get(instance)).status();
    return status !== "errored" && status !== "terminated";
  }
}
