import { env } from "cloudflare:workers";
import { describe, expect, it } from "vitest";
import { readHistory, versionIn } from "../../../worker/storage/history.ts";
import { deleteModel, listModels, saveModel } from "../../../worker/storage/models.ts";
import { freshName } from "../support.ts";

const bytes = new Uint8Array([1, 2, 3]);
const stored = async (name) => (await env.STORE.list({ prefix: `models/bytes/${name}/` })).objects.length;

/** The bucket, with a `put` that first calls `before`, which may throw. */
function bucketWith(before) {
  const put = async (key, ...rest) => {
    await before(key);
    return env.STORE.put(key, ...rest);
  };
  return new Proxy(env.STORE, { get: (bucket, method) => (method === "put" ? put : bucket[method].bind(bucket)) });
}

describe("the model store", () => {
  it("gives each racing writer a version of its own, which holds its bytes", async () => {
    const name = freshName();
    const writers = Array.from({ length: 12 }, (_, i) => saveModel(env.STORE, { name, bytes: new Uint8Array([i]) }));
    const versions = await Promise.all(writers);
    expect(versions.toSorted((a, b) => a - b)).toEqual(versions.map((_, i) => i + 1));
    const history = await readHistory(env.STORE, name);
    for (const [i, version] of versions.entries()) {
      expect([...(await (await env.STORE.get(versionIn(history, name, version).key)).bytes())]).toEqual([i]);
    }
  });

  it("stores once for racing repeats, and nothing for a repeat after a delete", async () => {
    const model = { name: freshName(), bytes, once: freshName() };
    expect(await Promise.all(Array.from({ length: 6 }, () => saveModel(env.STORE, model)))).toEqual(Array(6).fill(1));
    expect(await stored(model.name)).toBe(1);
    await deleteModel(env.STORE, model.name);
    expect([await saveModel(env.STORE, model), await stored(model.name)]).toEqual([1, 0]);
  });

  it("refuses one Idempotency-Key for two requests", async () => {
    const model = { name: freshName(), bytes, once: freshName() };
    await saveModel(env.STORE, model);
    for (const other of [{ name: freshName() }, { bytes: new Uint8Array([9]) }, { public: true }]) {
      await expect(saveModel(env.STORE, { ...model, ...other })).rejects.toThrow("Idempotency-Key");
    }
  });

  it.each(["receipts/", "models/bytes/", "models/names/"])(
    "shows nothing of a write that failed at %s",
    async (prefix) => {
      const model = { name: freshName(), bytes, once: freshName() };
      const failing = bucketWith((key) => key.startsWith(prefix) && Promise.reject(new Error("down")));
      await expect(saveModel(failing, model)).rejects.toThrow("down");
      expect(versionIn(await readHistory(env.STORE, model.name), model.name)).toBeUndefined();
      expect([await saveModel(env.STORE, model), await stored(model.name)]).toEqual([1, 1]);
    },
  );

  it("waits where R2 finds writes to one object too frequent", async () => {
    let refusals = 3;
    const throttled = bucketWith(() => refusals-- > 0 && Promise.reject(new Error("put: Reduce your rate. (10058)")));
    expect(await saveModel(throttled, { name: freshName(), bytes })).toBe(1);
  });

  it("keeps a version that is written during a delete", async () => {
    const name = freshName();
    await saveModel(env.STORE, { name, bytes, public: true });
    const deletes = [() => deleteModel(env.STORE, name)];
    const interrupted = bucketWith((key) => key.startsWith("models/names/") && deletes.pop()?.());
    expect(await saveModel(interrupted, { name, bytes })).toBe(2);
    const { info, key } = versionIn(await readHistory(env.STORE, name), name);
    expect([info.public, await stored(name)]).toEqual([false, 1]);
    expect(await env.STORE.head(key)).not.toBeNull();
  });

  it("lists each name once, in pages, without the deleted", async () => {
    const names = Array.from({ length: 130 }, (_, i) => `z${1000 + i}`);
    await Promise.all(names.map((name) => saveModel(env.STORE, { name, bytes })));
    await deleteModel(env.STORE, names[5]);
    const first = await listModels(env.STORE, "z");
    const second = await listModels(env.STORE, first.cursor);
    expect([...first.models, ...second.models].map(({ name }) => name)).toEqual(names.toSpliced(5, 1));
    expect([first.cursor, second.cursor]).toEqual([expect.any(String), undefined]);
  });
});
