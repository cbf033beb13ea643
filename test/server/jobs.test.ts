import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { InfeasibleError, Maxent } from "../../sdk/index.ts";
import { startServer } from "../support/server.ts";
import { survey, TABLE_FIT, TARGETS, TEXT_FIT } from "../support/survey.ts";

const persist = mkdtempSync(join(tmpdir(), "maxent-jobs-"));
/** Many short steps, and several instances for each job. */
const vars = { JOB_PART_BYTES: "20000", JOB_STEP_WORK: "5e6", JOB_RUN_SUBREQUESTS: "150" };
const POLL = { timeout: 60_000, interval: 10 };

const logged = [];
let server;
let client;

function onLog(line) {
  if (line.startsWith("{")) logged.push(JSON.parse(line));
}

async function restart(changes = {}) {
  await server?.stop();
  server = await startServer({ persist, vars: { ...vars, ...changes }, onLog });
  client = new Maxent({ baseUrl: server.url, apiKey: server.key });
}

async function keysUnder(prefix) {
  const { objects } = await (await server.miniflare.getR2Bucket("STORE")).list({ prefix });
  return objects.map(({ key }) => key);
}

beforeAll(async () => {
  await restart();
  await client.datasets.upload("survey", survey(12_000));
});

afterAll(async () => {
  await server.stop();
  rmSync(persist, { recursive: true, force: true });
});

test("jobs that a restart of the server interrupts end as undisturbed ones do", async () => {
  const create = (name) =>
    Promise.all([
      client.jobs.create({ train: { ...TABLE_FIT, dataset: "survey", name } }),
      client.jobs.create({ reweight: { ...TARGETS, dataset: "survey" } }),
    ]);
  const outcome = async ([training, reweighting], name) => {
    const [trained, reweighted] = [await client.jobs.wait(training), await client.jobs.wait(reweighting)];
    const { version, model } = await client.models.get(name);
    const csv = await (await client.jobs.output(reweighting.id)).text();
    return { version, model, report: trained.result.report, summary: reweighted.result, csv };
  };
  const calm = await outcome(await create("calm"), "calm");

  // A stop at every chance leaves each job dozens of steps from its end when the server goes.
  await restart({ JOB_STEP_WORK: "1" });
  const jobs = await create("shaken");
  const phases = () => Promise.all(jobs.map(async ({ id }) => (await client.jobs.get(id)).progress.phase));
  await expect.poll(phases, POLL).not.toContain("reading");
  await restart();
  for (const { id } of jobs) {
    const { status, usage } = await client.jobs.retry(id);
    expect([status, usage.steps > 0]).toEqual(["queued", true]);
  }
  expect(await outcome(jobs, "shaken")).toEqual({ ...calm, version: 1 });
  await expect.poll(async () => [await keysUnder("scratch/"), await keysUnder("pins/")], POLL).toEqual([[], []]);
});

test("wait reports progress, and throws a failed job's own error", async () => {
  const reports = [];
  const job = await client.jobs.create({ reweight: { dataset: "survey", constraints: [{ mean: "age", equals: 99 }] } });
  const error = await client.jobs.wait(job, { onProgress: (report) => reports.push(report) }).catch((error) => error);
  expect(error).toBeInstanceOf(InfeasibleError);
  expect(error.conflict).toMatchObject([{ constraint: 0, attainable: { min: 18, max: 77 } }]);
  expect(reports.at(-1)).toEqual((await client.jobs.get(job.id)).progress);
  expect(reports.at(-1).rows).toBe(12_000);
});

test("a signal ends the wait and not the job, and a cancel ends both", async () => {
  // This job has over a hundred steps to go, so the cancel comes first.
  const { id } = await client.jobs.create({ train: { ...TEXT_FIT, dataset: "survey" } });
  await expect(client.jobs.wait(id, { signal: AbortSignal.timeout(50) })).rejects.toMatchObject({
    name: "TimeoutError",
  });
  expect((await client.jobs.cancel(id)).status).toBe("cancelled");
  await expect(client.jobs.wait(id)).rejects.toMatchObject({ code: "cancelled" });
  await expect.poll(() => keysUnder("scratch/"), POLL).toEqual([]);
});

test("a stream goes up in parts, and one that breaks off replaces nothing", async () => {
  const partBytes = 5 * 2 ** 20;
  const file = new Blob(Array(100).fill(survey(3000)));
  const sent = [];
  await client.datasets.upload("large", file.stream(), { partBytes, onProgress: (at) => sent.push(at.sent) });
  expect(sent).toEqual([partBytes, 2 * partBytes, file.size]);

  const flush = () => Promise.reject(new Error("the disk went away"));
  const broken = file.slice(1).stream().pipeThrough(new TransformStream({ flush }));
  await expect(client.datasets.upload("large", broken, { partBytes })).rejects.toThrow("the disk went away");
  const [key, ...others] = await keysUnder("files/large/");
  const stored = await (await server.miniflare.getR2Bucket("STORE")).get(key);
  expect([(await stored.text()) === (await file.text()), others]).toEqual([true, []]);
});

test.each([
  ["a file", () => "", { "content-length": 2 ** 26 }],
  ["a stream", () => "", {}],
  [
    "a part",
    async () => `/uploads/${(await client.datasets.startUpload("cut")).upload}/parts/1`,
    { "content-length": 2 ** 26 },
  ],
])("%s that its caller cuts off is no fault of the server's, and leaves nothing", async (_, path, length) => {
  const headers = { authorization: `Bearer ${server.key}`, ...length };
  const upload = request(`${server.directUrl}/v1/datasets/cut${await path()}`, {
    method: "PUT",
    headers,
    agent: false,
  });
  logged.length = 0;
  // More than the sockets hold, so the worker is reading by the time that it has all gone.
  upload.on("error", () => {}).write(new Uint8Array(2 ** 25));
  await once(upload, "drain");
  upload.destroy();
  await expect.poll(() => logged.map(({ status }) => status), POLL).toEqual([499]);
  expect([await keysUnder("files/cut/"), await keysUnder("pins/cut/")]).toEqual([[], []]);
});
