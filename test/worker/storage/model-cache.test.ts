import { env } from "cloudflare:workers";
import { afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { trainModel } from "../../../sdk/operations/train.ts";
import { run } from "../../../sdk/run.ts";
import { modelSize, modelToBytes } from "../../../shared/classifier/bytes.ts";
import { Host } from "../../../shared/work/host.ts";
import { ENTRY_BYTES, ModelCache } from "../../../worker/storage/model-cache.ts";
import { deleteModel, saveModel } from "../../../worker/storage/models.ts";
import { freshName, fruit } from "../support.ts";

let bytes;
let size;

beforeAll(async () => {
  const { model } = await run(trainModel(fruit, new Host()));
  bytes = modelToBytes(model);
  size = Math.max(bytes.length, modelSize(model));
});

afterEach(() => vi.restoreAllMocks());

/** A cache that hears of no write, as in another isolate. */
function elsewhere(mostBytes?) {
  const cache = new ModelCache(mostBytes);
  const get = vi.fn((key) => env.STORE.get(key));
  const load = async (name, publicOnly = false) =>
    (await run(cache.load({ get }, { name, publicOnly }, new Host())))?.info;
  return { cache, get, load };
}

async function saved(options = {}) {
  const name = freshName();
  await saveModel(env.STORE, { name, bytes, ...options });
  return name;
}

const tenSecondsPass = () => vi.spyOn(Date, "now").mockReturnValue(Date.now() + 10_000);

describe("the model cache", () => {
  it("reads a model's bytes once, and later only its history", async () => {
    const [name, { get, load }] = [await saved(), elsewhere()];
    await load(name);
    await load(name);
    expect(get).toHaveBeenCalledTimes(2);
    tenSecondsPass();
    await load(name);
    expect(get).toHaveBeenCalledTimes(3);
  });

  it("learns within ten seconds that a model was replaced, made private or deleted", async () => {
    const { load } = elsewhere();
    const [replaced, hidden, deleted] = [await saved(), await saved({ public: true }), await saved()];
    for (const name of [replaced, hidden, deleted]) await load(name);
    await saveModel(env.STORE, { name: replaced, bytes });
    await saveModel(env.STORE, { name: hidden, bytes, public: false });
    await deleteModel(env.STORE, deleted);
    tenSecondsPass();
    expect([(await load(replaced)).version, await load(hidden, true), await load(deleted)]).toEqual([
      2,
      undefined,
      undefined,
    ]);
  });

  it("hides a private model that it holds, and sees a new or newly public one at once", async () => {
    const [name, { load }] = [freshName(), elsewhere()];
    expect(await load(name)).toBeUndefined();
    await saveModel(env.STORE, { name, bytes });
    expect([(await load(name)).version, await load(name, true)]).toEqual([1, undefined]);
    await saveModel(env.STORE, { name, bytes, public: true });
    expect((await load(name, true)).version).toBe(2);
  });

  it("does not keep what it was reading while a write went through", async () => {
    const [name, { cache, get, load }] = [await saved(), elsewhere()];
    get.mockImplementationOnce(async (key) => {
      const history = await (await env.STORE.get(key)).json();
      await saveModel(env.STORE, { name, bytes });
      cache.forget(name);
      return { json: async () => history };
    });
    expect([(await load(name)).version, (await load(name)).version]).toEqual([1, 2]);
  });

  it("drops the least recently used when it is full", async () => {
    const [a, b, c] = [await saved(), await saved(), await saved()];
    const { get, load } = elsewhere(2.5 * (size + ENTRY_BYTES));
    for (const name of [a, b, a, c]) await load(name);
    get.mockClear();
    await load(a);
    expect(get).not.toHaveBeenCalled();
    await load(b);
    expect(get).toHaveBeenCalledTimes(2);
  });
});
