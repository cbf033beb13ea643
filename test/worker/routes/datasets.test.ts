import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { fileKey, findDataset, pin, unpin } from "../../../worker/storage/datasets.ts";
import { bucketWith, keysUnder, put } from "../jobs/support.ts";
import { call, form, freshName } from "../support.ts";

const PART = "x".repeat(5 * 2 ** 20);

const get = (name) => call(`/v1/datasets/${name}`);
const remove = (path) => call(`/v1/datasets/${path}`, undefined, { method: "DELETE" });
const held = (name) => keysUnder(`files/${name}/`, `pins/${name}/`);
const textOf = async (name) => (await env.STORE.get(fileKey(await findDataset(env.STORE, name)))).text();

async function inParts(name, ...texts) {
  const path = `${name}/uploads/${(await call(`/v1/datasets/${name}/uploads`, "")).json.upload}`;
  const parts = [];
  for (const text of texts) parts.push((await put(`${path}/parts/${parts.length + 1}`, text)).json);
  return { path, parts, complete: (given = parts) => call(`/v1/datasets/${path}/complete`, { parts: given }) };
}

test("a dataset is stored, replaced and deleted, and leaves nothing", async () => {
  const name = freshName();
  expect((await put(name, "a\n1\n")).json).toMatchObject({ name, bytes: 4 });
  await put(name, "a\n22\n");
  expect([(await get(name)).json.bytes, await textOf(name), (await held(name)).length]).toEqual([5, "a\n22\n", 1]);
  expect((await remove(name)).status).toBe(200);
  expect([(await get(name)).status, (await remove(name)).status, await held(name)]).toEqual([404, 404, []]);
});

test("the list comes in pages", async () => {
  const names = Array.from({ length: 101 }, (_, i) => `z${1000 + i}`);
  for (const name of names) await put(name, "a\n1\n");
  const first = (await call("/v1/datasets?cursor=z")).json;
  const second = (await call(`/v1/datasets?cursor=${first.cursor}`)).json;
  expect([...first.datasets, ...second.datasets].map(({ name }) => name)).toEqual(names);
  expect(second.cursor).toBeUndefined();
});

test("writers, deleters and readers at once lose no pinned file and leak none", async () => {
  const name = freshName();
  const read = async (holder) => {
    const dataset = await pin(env.STORE, name, holder);
    await scheduler.wait(30);
    if (dataset) expect(await env.STORE.head(fileKey(dataset))).not.toBeNull();
    await unpin(env.STORE, name, holder);
  };
  const acts = [
    (i) => put(name, `a\n${i}\n`),
    (i) => read(`job${i}`),
    () => remove(name),
    (i) => put(name, `b\n${i}\n`),
  ];
  await Promise.all(Array.from({ length: 40 }, (_, i) => scheduler.wait(5 * i).then(() => acts[i % 4](i))));
  const current = await findDataset(env.STORE, name);
  expect(await held(name)).toEqual(current ? [fileKey(current)] : []);
});

test("a repeat with the same Idempotency-Key does not undo a later write", async () => {
  const name = freshName();
  const headers = { "idempotency-key": name };
  const first = await put(name, "a\n1\n", { headers });
  await put(name, "a\n2\n");
  expect((await put(name, "a\n1\n", { headers })).json).toEqual(first.json);
  expect(await textOf(name)).toBe("a\n2\n");
  expect((await put(freshName(), "a\n1\n", { headers })).status).toBe(400);
});

test("another file under a used Idempotency-Key is refused, even at the same length", async () => {
  const name = freshName();
  const headers = { "idempotency-key": name };
  await put(name, "a\n1\n", { headers });
  const { status, json } = await put(name, "a\n2\n", { headers });
  expect([status, json.detail, await textOf(name)]).toEqual([400, expect.stringContaining("already used"), "a\n1\n"]);
});

test("an upload in parts shows only when whole, and may be completed twice", async () => {
  const name = freshName();
  const { parts, complete } = await inParts(name, PART, "end");
  expect((await get(name)).status).toBe(404);
  expect((await complete(parts.toReversed())).json.bytes).toBe(PART.length + 3);
  expect((await complete()).status).toBe(200);
  expect((await textOf(name)).slice(-4)).toBe("xend");
});

test("parts that are missing, too small or unknown are refused, and the old dataset stays", async () => {
  const name = freshName();
  await put(name, "a\n1\n");
  const { path, parts, complete } = await inParts(name, "a\n", "2\n");
  for (const given of [[], parts.slice(1), [parts[0], parts[0]], parts, [{ part: 1, etag: "x" }]]) {
    expect((await complete(given)).json.issues[0].path).toBe("parts");
  }
  expect((await put(`${path}/parts/0`, "a")).status).toBe(400);
  expect((await remove(path)).status).toBe(200);
  expect((await put(`${path}/parts/1`, "a")).status).toBe(404);
  expect((await put(`${name}/uploads/none/parts/1`, "a")).status).toBe(404);
  expect([await textOf(name), (await held(name)).length]).toEqual(["a\n1\n", 1]);
});

test("a body of unknown length is stored whole, or not at all", async () => {
  const name = freshName();
  const send = (chunks, end) => {
    const pull = (stream) =>
      chunks.length > 0 ? stream.enqueue(new TextEncoder().encode(chunks.shift())) : end(stream);
    return call(`/v1/datasets/${name}`, new ReadableStream({ pull }).pipeThrough(new IdentityTransformStream()), {
      method: "PUT",
    });
  };
  expect((await send(["a", PART, "z"], (stream) => stream.close())).json.bytes).toBe(PART.length + 2);
  expect((await send([PART, "b"], (stream) => stream.error(new Error("cut off")))).status).toBe(499);
  expect((await send([], (stream) => stream.close())).status).toBe(400);
  expect([(await textOf(name)).slice(-2), (await held(name)).length]).toEqual(["xz", 1]);
});

test("an upload that R2 fails is the server's fault", async () => {
  const lost = () => Promise.reject(new Error("Network connection lost."));
  const STORE = bucketWith((act, method, key) => (method === "put" && key.startsWith("files/") ? lost() : act()));
  expect((await put(freshName(), PART, { vars: { STORE } })).status).toBe(500);
});

test("a bad name, an empty body, a form and a call without the key are refused", async () => {
  expect((await put("no%2Fslash", "a\n1\n")).status).toBe(400);
  expect((await put(freshName(), "")).json.detail).toMatch(/no body/);
  expect((await call("/v1/datasets/a", form({ data: "a\n1\n" }), { method: "PUT" })).json.detail).toMatch(/curl -T/);
  expect((await put(freshName(), "a\n1\n", { key: null })).status).toBe(401);
});
