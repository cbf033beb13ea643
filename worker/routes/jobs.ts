import { Hono } from "hono";
import * as z from "zod";
import { jobRequest } from "../../sdk/contracts/jobs.ts";
import { paged } from "../../sdk/contracts/stored.ts";
import { validate } from "../../sdk/contracts/validate.ts";
import { wait } from "../../sdk/run.ts";
import type { Warning } from "../../shared/refusal.ts";
import type { Task } from "../../shared/work/task.ts";
import type { App } from "../env.ts";
import type { Call } from "../http/call.ts";
import { HttpProblem } from "../http/problem.ts";
import { route } from "../http/route.ts";
import { cancelJob, createJob, inspectJob, noSuchJob, purgeJob, retryJob } from "../jobs/control.ts";
import { readOutput } from "../jobs/output.ts";
import { infoOf, type JobRecord, listJobs, resultKey } from "../jobs/record.ts";
import { refusePublicWithoutName } from "./stored-model.ts";

/** An answer's bytes, their text, and its values. */
const ANSWER_COPIES = 4;

const identified = z.object({ id: z.string().max(100) });

export const jobRoutes: App = new Hono();

jobRoutes.post(
  "/v1/jobs",
  route("key", async (call) => {
    const request = await call.read(jobRequest);
    refusePublicWithoutName(request.train, "train.public");
    return show(call, await createJob(call.env, request, call.idempotencyKey), 202);
  }),
);

jobRoutes.get(
  "/v1/jobs",
  route("key", async (call) => {
    const { cursor } = validate(paged, call.context.req.query());
    return call.json({ ...(await listJobs(call.env.STORE, cursor)), warnings: [] });
  }),
);

jobRoutes.get(
  "/v1/jobs/:id",
  route("key", async (call) => show(call, await inspectJob(call.env, idOf(call)))),
);

jobRoutes.get(
  "/v1/jobs/:id/output",
  route("key", async (call) => {
    const job = await inspectJob(call.env, idOf(call));
    if (!job.output) throw noOutput(job);
    const { warnings } = await call.run(resultOf(call, job));
    return call.csv({ chunks: readOutput(call.env.STORE, job.id, job.output), warnings });
  }),
);

jobRoutes.post(
  "/v1/jobs/:id/retry",
  route("key", async (call) => show(call, await retryJob(call.env, idOf(call)), 202)),
);

jobRoutes.delete(
  "/v1/jobs/:id",
  route("key", async (call) => show(call, await cancelJob(call.env.STORE, idOf(call)))),
);

jobRoutes.post(
  "/v1/jobs/:id/purge",
  route("key", async (call) => {
    await purgeJob(call.env.STORE, idOf(call));
    return call.json({ id: idOf(call), warnings: [] });
  }),
);

function idOf(call: Call): string {
  return validate(identified, call.context.req.param()).id;
}

async function show(call: Call, job: JobRecord, status = 200): Promise<Response> {
  const { progress, usage, error } = job;
  const result = job.status === "done" ? await call.run(resultOf(call, job)) : undefined;
  return call.json({ ...infoOf(job), progress, usage, result, error, warnings: result?.warnings ?? [] }, status);
}

function* resultOf({ env, host }: Call, { id }: JobRecord): Task<{ warnings: Warning[] }> {
  const answer = yield* wait(env.STORE.get(resultKey(id, "answer")));
  if (answer === null) throw noSuchJob(id);
  yield* host.claim(ANSWER_COPIES * answer.size, "the job's result");
  return yield* wait(answer.json());
}

function noOutput({ kind, status }: JobRecord): HttpProblem {
  const why = kind === "train" ? 'A train job has its model in "result".' : `It is ${status}, and not done.`;
  return new HttpProblem("not_found", `This job has no output. ${why}`);
}
