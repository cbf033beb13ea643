import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../../shared/random.ts";
import { survey, TABLE_FIT, TARGETS, TEXT_FIT } from "../../support/survey.ts";
import { call, freshName } from "../support.ts";
import { bucketWith, heldJob, keysUnder, put, uploaded } from "./support.ts";

const data = survey(2500);

/** All that a caller can get from a job that is done, apart from the name that its model is stored under. */
async function outcomeOf(job) {
  const { status, result, error } = (await job.ask()).json;
  expect({ status, error }).toEqual({ status: "done" });
  if (!result.model) return { result, csv: (await job.ask("/output")).text };
  const { version, model } = (await call(`/v1/models/${result.model.split("@")[0]}`)).json;
  return { ...result, model, version };
}

describe.each([
  ["train on a table", (dataset) => ({ train: { ...TABLE_FIT, dataset, name: freshName() } })],
  ["train on text", (dataset) => ({ train: { ...TEXT_FIT, l2: 1, dataset, name: freshName() } })],
  ["reweight", (dataset) => ({ reweight: { ...TARGETS, bounds: { max: 1.8 }, dataset } })],
])("%s", (_, requestFor) => {
  let undisturbed;
  async function expectUndisturbedEnd(job) {
    undisturbed ??= heldJob(requestFor(await uploaded(data)), { JOB_STEP_WORK: "Infinity" }).then((calm) =>
      calm.finish().then(() => outcomeOf(calm)),
    );
    expect(await outcomeOf(job)).toEqual(await undisturbed);
    expect(await job.leftovers()).toEqual([]);
  }

  test("ends the same when R2 fails before and after its work", async () => {
    const random = seededRandom(3);
    let failures = 0;
    const fail = () => {
      if (random() > 0.03) return;
      failures++;
      throw new Error("R2 is down");
    };
    const flaky = bucketWith(async (act, method) => {
      // A put that never starts would leave the stream that feeds it waiting.
      if (method !== "put") fail();
      const result = await act();
      fail();
      return result;
    });
    const job = await heldJob(requestFor(await uploaded(data)));
    const carried = new Map();
    while (await job.step(flaky, undefined, carried).catch(() => true));
    expect(failures).toBeGreaterThan(2);
    await expectUndisturbedEnd(job);
  });

  test("ends the same when every step runs twice at once", async () => {
    const job = await heldJob(requestFor(await uploaded(data)));
    while ((await Promise.all([job.step(), job.step()])).includes(true));
    expect((await job.record()).usage.steps).toBeGreaterThan(3);
    await expectUndisturbedEnd(job);
  });

  test("ends the same when an early attempt wakes after the end", async () => {
    const job = await heldJob(requestFor(await uploaded(data)));
    const { promise: awake, resolve: wake } = Promise.withResolvers();
    const late = job.step(bucketWith((act, method) => (method === "put" ? awake.then(act) : act())));
    await job.finish();
    wake();
    expect(await late).toBe(false);
    await expectUndisturbedEnd(job);
  });
});

test("a model is stored once though the last step fails after storing it", async () => {
  const name = freshName();
  const job = await heldJob({ train: { ...TABLE_FIT, l2: 1, dataset: await uploaded(data), name } });
  const noAnswer = bucketWith((act, _, key) => (/^results/.test(key) ? Promise.reject(new Error("down")) : act()));
  while (await job.step(noAnswer).catch(() => false));
  expect((await call(`/v1/models/${name}`)).json.version).toBe(1);
  expect((await job.finish()).result.model).toBe(`${name}@1`);
  expect((await call(`/v1/models/${name}`)).json.version).toBe(1);
});

test("a job holds one checkpoint at a time, and shows its progress", async () => {
  const job = await heldJob({ train: { ...TABLE_FIT, l2: 1, dataset: await uploaded(data) } }, { JOB_STEP_WORK: "1" });
  const seen = [];
  while (await job.step()) {
    expect(await keysUnder(`scratch/${job.id}/checkpoint`)).toHaveLength(1);
    seen.push((await job.ask()).json.progress);
  }
  expect(seen[0].phase).toBe("reading");
  expect(seen[0].rows).toBeLessThan(2500);
  expect(seen.findLast(({ distance }) => distance > 0)).toMatchObject({ rows: 2500, tolerance: expect.any(Number) });
});

test("a job reads the dataset as it was, and the old file goes when the job ends", async () => {
  const dataset = await uploaded(data);
  const [replaced, deleted] = await Promise.all([0, 1].map(() => heldJob({ reweight: { ...TARGETS, dataset } })));
  await replaced.step();
  await put(dataset, survey(300, 2));
  expect((await replaced.finish()).result.total).toBeCloseTo(2500, 6);
  await call(`/v1/datasets/${dataset}`, undefined, { method: "DELETE" });
  expect((await deleted.finish()).result.total).toBeCloseTo(2500, 6);
  expect(await keysUnder(`files/${dataset}/`, `pins/${dataset}/`)).toEqual([]);
});

test("a job cancelled during a step stores nothing and leaves nothing", async () => {
  const name = freshName();
  const job = await heldJob({ train: { ...TABLE_FIT, dataset: await uploaded(data), name } });
  let cancelled;
  const cancelling = bucketWith(async (act, method) => {
    if (method === "put") cancelled ??= await job.ask("", "DELETE");
    return act();
  });
  expect(await job.step(cancelling)).toBe(false);
  expect(cancelled.json.status).toBe("cancelled");
  expect(await job.leftovers()).toEqual([]);
  expect((await call(`/v1/models/${name}`)).status).toBe(404);
  expect((await job.ask("/retry", "POST")).json.detail).toMatch(/was cancelled/);
});

test("a retry takes over from an instance that is still alive", async () => {
  const job = await heldJob({ reweight: { ...TARGETS, dataset: await uploaded(data) } });
  await job.step();
  const { instance, checkpoint } = await job.record();
  expect((await job.ask("/retry", "POST")).status).toBe(202);
  expect(await job.step(env.STORE, instance)).toBe(false);
  expect((await job.record()).checkpoint).toBe(checkpoint);
  expect((await job.finish()).status).toBe("done");
});

test("a file of very short rows is read in parts that fit the memory", async () => {
  const dataset = await uploaded(`g\n${"a\nb\nb\n".repeat(400_000)}`);
  const request = { reweight: { dataset, constraints: [{ shares: "g", equals: { a: 0.5, b: 0.5 } }] } };
  const { result } = await (await heldJob(request, { JOB_PART_BYTES: "", JOB_STEP_WORK: "" })).finish();
  expect(result.designEffect).toBeCloseTo(1.125, 9);
});

const lines = survey(2500)
  .replaceAll(/"[^"]*"/g, "x")
  .split("\n");
const withLine = (line) => lines.toSpliced(2400, 1, line).join("\n");

test.each([
  ["a stray word", "reweight", withLine("1,old,1,F,N,x,no"), TARGETS],
  ["a stray word in training", "train", withLine("1,old,1,F,N,x,no"), TABLE_FIT],
  ["a missing value", "reweight", withLine("1,,1,F,N,x,no"), TARGETS],
  ["a row too wide", "train", withLine("1,30,1,F,N,x,no,more,more"), TABLE_FIT],
  ["an open quote", "train", withLine('1,30,1,F,N,"x,no'), TABLE_FIT],
  ["no rows", "train", `${lines[0]}\n`, TABLE_FIT],
  ["an unknown label", "train", data, { label: "anwser" }],
  ["infeasible targets", "reweight", data, { constraints: [...TARGETS.constraints, { mean: "age", min: 50 }] }],
])("%s fails the job with the problem that a request gives", async (_, kind, csv, options) => {
  const job = await heldJob({ [kind]: { ...options, dataset: await uploaded(csv) } });
  const { status, error } = await job.finish();
  expect(status).toBe("failed");
  expect(error).toEqual((await call(`/v1/${kind}`, { ...options, data: csv })).json);
  expect(await job.leftovers()).toEqual([]);
});
