import { env } from "cloudflare:workers";
import { readJob } from "../../../worker/jobs/record.ts";
import { runStep } from "../../../worker/jobs/step.ts";
import { listAll } from "../../../worker/storage/prefix.ts";
import { call, freshName } from "../support.ts";

/** Small parts and short steps, and no Workflow: the test takes the steps itself. */
export const BY_HAND = {
  JOB_PART_BYTES: "40000",
  JOB_STEP_WORK: "1.5e6",
  JOBS: { create: async () => {} },
};

export function put(name, csv, options = {}) {
  const headers = { "content-length": String(new Blob([csv]).size), ...options.headers };
  return call(`/v1/datasets/${name}`, csv, { method: "PUT", ...options, headers });
}

export async function uploaded(csv) {
  const name = freshName();
  await put(name, csv);
  return name;
}

export async function keysUnder(...prefixes) {
  const objects = await Promise.all(prefixes.map((prefix) => listAll(env.STORE, prefix)));
  return objects.flat().map(({ key }) => key);
}

/** A job that waits for the test to step it. */
export async function heldJob(request, settings = {}) {
  const vars = { ...BY_HAND, ...settings };
  const { id } = (await call("/v1/jobs", request, { vars })).json;
  const job = {
    id,
    record: () => readJob(env.STORE, id),
    ask: (path = "", method = "GET") => call(`/v1/jobs/${id}${path}`, undefined, { vars, method }),
    async step(STORE = env.STORE, instance?, carried?) {
      return (await runStep({ ...env, ...vars, STORE }, id, instance ?? (await job.record()).instance, carried)).goesOn;
    },
    async finish() {
      const carried = new Map();
      while (await job.step(env.STORE, undefined, carried));
      return (await job.ask()).json;
    },
    leftovers: async () => (await keysUnder(`scratch/${id}/`, "pins/")).filter((key) => key.includes(id)),
  };
  return job;
}

/** The bucket, with `around(act, method, key)` in place of each call. */
export function bucketWith(around) {
  return new Proxy(env.STORE, {
    get:
      (bucket, method) =>
      (...parameters) =>
        around(() => bucket[method](...parameters), method, parameters[0]),
  });
}
