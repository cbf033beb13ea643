import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { run } from "../../../sdk/run.ts";
import { R2Blocks } from "../../../worker/jobs/block-store.ts";
import { ReadAhead } from "../../../worker/jobs/read-ahead.ts";
import { bucketWith } from "./support.ts";

const upTo = (length) => Array.from({ length }, (_, i) => i);

test("a block is copied when it is put, and can be read before its write has ended", async () => {
  const slow = bucketWith((act, method) => (method === "put" ? scheduler.wait(30).then(act) : act()));
  const blocks = new R2Blocks(slow, crypto.randomUUID());
  const block = Float64Array.of(1, 2);
  await run(blocks.put("0", block));
  block.fill(0);
  expect(await run(blocks.get("0"))).toEqual(Float64Array.of(1, 2));
});

test("a write that fails behind the task fails the flush", async () => {
  const blocks = new R2Blocks(
    bucketWith(() => Promise.reject(new Error("down"))),
    "job",
  );
  await run(blocks.put("0", [1]));
  await expect(blocks.flush()).rejects.toThrow("down");
});

test("a block that was looked for before it was written is still found", async () => {
  const blocks = new R2Blocks(env.STORE, crypto.randomUUID());
  for (const i of upTo(9)) {
    await run(blocks.put(String(i), { i }));
    expect(await run(blocks.get(String(i)))).toEqual({ i });
  }
});

test.each([
  ["one series", upTo(20), 14, 2],
  ["two series in turn", upTo(10).flatMap((i) => [i, 100 + 2 * i]), 14, 2],
  ["no order", [7, 2, 9, 4, 0, 8, 1, 5], 0, 0],
])("reading %s, the right blocks are opened early and the wrong ones closed", async (_, keys, early, wasted) => {
  const opened = [];
  const counts = { early: 0, wasted: 0 };
  const reader = new ReadAhead(async (key) => {
    opened.push(key);
    return { key, body: { cancel: () => counts.wasted++ } };
  });
  for (const key of keys) {
    if (opened.includes(key)) counts.early++;
    expect((await reader.get(key)).key).toBe(key);
  }
  reader.forget();
  await expect.poll(() => counts).toEqual({ early, wasted });
  expect(opened).toHaveLength(keys.length + wasted);
});

test("foreseen blocks are opened once, and no more than four stay open", async () => {
  const [opened, closed] = [[], []];
  const reader = new ReadAhead(async (key) => {
    opened.push(key);
    return { key, body: { cancel: () => closed.push(key) } };
  });
  for (const key of [7, 2, 2, 9, 4, 0]) reader.openEarly(key);
  for (const key of [2, 9, 4, 0]) expect((await reader.get(key)).key).toBe(key);
  expect([opened, closed]).toEqual([[7, 2, 9, 4, 0], [7]]);
});
