import { introspectWorkflow } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { changeJob } from "../../../worker/jobs/record.ts";
import { survey, TABLE_FIT, TARGETS } from "../../support/survey.ts";
import { BY_HAND, heldJob, keysUnder, uploaded } from "../jobs/support.ts";
import { call, form, freshName } from "../support.ts";

const data = survey(2500);
const LONG_AGO = { created: "2020-01-01T00:00:00.000Z" };

async function ended(id) {
  const get = async () => (await call(`/v1/jobs/${id}`)).json;
  await expect.poll(async () => (await get()).status, { timeout: 60_000 }).toMatch(/done|failed|cancelled/);
  return get();
}

test("a job of one part answers as a request does", async () => {
  const created = await call("/v1/jobs", { train: { ...TABLE_FIT, dataset: await uploaded(data) } });
  expect([created.status, created.json.status]).toEqual([202, "queued"]);
  const { result } = await ended(created.json.id);
  const { report } = (await call("/v1/train", { ...TABLE_FIT, data })).json;
  expect(result.model.format).toBe(1);
  expect(result.report.objective / report.objective).toBeCloseTo(1, 7);
});

test("the output of many parts is the request's CSV", async () => {
  const options = { ...TARGETS, as: "w" };
  const job = await heldJob({ reweight: { ...options, dataset: await uploaded(data) } });
  expect((await job.ask("/output")).json.detail).toMatch(/queued/);
  await job.finish();
  const rounded = ({ text }) => text.replaceAll(/[\d.]+$/gm, (weight) => Number(weight).toFixed(5));
  const request = await call("/v1/reweight", { ...options, data }, { headers: { accept: "text/csv" } });
  expect(rounded(await job.ask("/output"))).toBe(rounded(request));
});

test("a job matches a table that came as a file", async () => {
  const match = { data: survey(200, 5), columns: ["age", "region"] };
  const parts = {
    "reweight.dataset": await uploaded(data),
    "reweight.match.data": new Blob([match.data], { type: "text/csv" }),
    "reweight.match.columns": JSON.stringify(match.columns),
  };
  const { result } = await (await heldJob(form(parts))).finish();
  expect(result.divergence).toBeCloseTo((await call("/v1/reweight", { data, match })).json.divergence, 8);
});

test("the Workflow repeats a step that fails", async () => {
  await using workflow = await introspectWorkflow(env.JOBS);
  await workflow.modifyAll(async (instance) => {
    await instance.disableRetryDelays();
    await instance.mockStepError({ name: "stretch 1" }, new Error("lost"), 2);
  });
  const { id } = (await call("/v1/jobs", { reweight: { ...TARGETS, dataset: await uploaded(data) } })).json;
  expect((await ended(id)).status).toBe("done");
});

test("a job whose steps keep failing can be retried until its checkpoint expires", async () => {
  const request = { reweight: { ...TARGETS, dataset: await uploaded(data) } };
  async function failed(expires) {
    await using workflow = await introspectWorkflow(env.JOBS);
    await workflow.modifyAll(async (instance) => {
      await instance.disableRetryDelays();
      await instance.mockStepError({ name: "stretch 1" }, new Error("lost"));
      if (expires) await instance.disableSleeps();
    });
    const { id, error } = await ended((await call("/v1/jobs", request)).json.id);
    expect(error).toMatchObject({ code: "internal", detail: expect.stringContaining("/retry") });
    await expect.poll(() => keysUnder(`scratch/${id}/`), { timeout: 20_000 }).toHaveLength(expires ? 0 : 1);
    return id;
  }
  const [kept, expired] = [await failed(false), await failed(true)];
  expect((await call(`/v1/jobs/${expired}/retry`, "")).status).toBe(400);
  expect((await call(`/v1/jobs/${kept}/retry`, "")).status).toBe(202);
  expect(await ended(kept)).toMatchObject({ status: "done" });
});

test("a job whose instance the platform ended shows as failed, and goes on", async () => {
  const job = await heldJob({ reweight: { ...TARGETS, dataset: await uploaded(data) } });
  await job.step();
  await env.STORE.delete(`scratch/${job.id}/progress`);
  await changeJob(env.STORE, job.id, () => LONG_AGO);
  const shownWhile = async (status) => {
    const create = () => Promise.reject(new Error("instance.already_exists"));
    const JOBS = { create, get: async () => ({ status: async () => ({ status }) }) };
    return (await call(`/v1/jobs/${job.id}`, undefined, { vars: { JOBS } })).json.status;
  };
  expect([await shownWhile("waiting"), await shownWhile("errored")]).toEqual(["running", "failed"]);
  expect((await job.ask("/retry", "POST")).json.progress.rows).toBeGreaterThan(0);
  expect((await job.finish()).status).toBe("done");
});

test("a job that has long been silent has its instance started when it is asked after", async () => {
  const job = await heldJob({ reweight: { ...TARGETS, dataset: await uploaded(data) } });
  const started = [];
  const JOBS = { create: async ({ id }) => started.push(id) };
  await call(`/v1/jobs/${job.id}`, undefined, { vars: { JOBS } });
  expect(started).toEqual([]);
  await changeJob(env.STORE, job.id, () => LONG_AGO);
  await call(`/v1/jobs/${job.id}`, undefined, { vars: { JOBS } });
  expect(started).toEqual([(await job.record()).instance]);
});

test("repeats with one Idempotency-Key make one job", async () => {
  const dataset = await uploaded(data);
  const create = (l2) =>
    call(
      "/v1/jobs",
      { train: { ...TABLE_FIT, dataset, l2 } },
      { headers: { "idempotency-key": dataset }, vars: BY_HAND },
    );
  const ids = (await Promise.all([create(1), create(1), create(1)])).map(({ json }) => json.id);
  const listed = (await call("/v1/jobs")).json.jobs.filter((job) => job.dataset === dataset);
  expect(ids).toEqual(Array(3).fill(listed[0].id));
  expect([listed.length, (await create(2)).status]).toEqual([1, 400]);
});

test("cancel and retry leave a finished job alone, and purge deletes it", async () => {
  const job = await heldJob({ reweight: { ...TARGETS, dataset: await uploaded(data) } });
  const done = await job.finish();
  expect([(await job.ask("", "DELETE")).json, (await job.ask("/retry", "POST")).json]).toEqual([done, done]);
  expect((await job.ask("/output")).status).toBe(200);
  await job.ask("/purge", "POST");
  expect([(await job.ask()).status, await keysUnder(`results/${job.id}/`)]).toEqual([404, []]);
});

test.each([
  [404, /no dataset/, { train: { ...TABLE_FIT, dataset: freshName() } }],
  [400, /"data" is not known/, { train: { ...TABLE_FIT, data: "a\n1\n" } }],
  [400, /either/, {}],
  [400, /"name"/, { train: { ...TABLE_FIT, dataset: "a", public: true } }],
])("a request is refused at once with %i %s", async (status, detail, request) => {
  expect((await call("/v1/jobs", request)).json).toMatchObject({ status, detail: expect.stringMatching(detail) });
});
