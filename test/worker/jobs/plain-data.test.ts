import { env } from "cloudflare:workers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readData, writeData } from "../../../worker/jobs/plain-data.ts";

async function roundTrip(value) {
  const key = crypto.randomUUID();
  await writeData(env.STORE, key, value);
  const object = await env.STORE.get(key);
  return { copy: await readData(object), size: object.size };
}

test("plain data comes back as it was", async () => {
  const options = { withMap: true, withSet: true, withTypedArray: true, stringUnit: "binary" } as const;
  const isClamped = (value) => fc.stringify(value).includes("Clamped");
  await fc.assert(
    fc.asyncProperty(fc.anything(options), async (value) => {
      fc.pre(!isClamped(value));
      expect((await roundTrip(value)).copy).toEqual(value);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("what JSON loses is kept", async () => {
  const value = [NaN, -Infinity, -0, undefined, "\ud83d", "\ufeff", JSON.parse('{"__proto__": {"a": 1}}')];
  const { copy } = await roundTrip(value);
  expect(copy).toEqual(value);
  expect(Object.keys(copy[6])).toEqual(["__proto__"]);
});

test("lists of texts keep their odd cells, their holes and their identity", async () => {
  const texts = ["a", "\ud83d", '"\n', ""];
  const value = [texts, texts, [], ["a", undefined], ["a", null], Object.assign(Array(3), ["a"])];
  const { copy } = await roundTrip(value);
  expect(copy).toStrictEqual(value);
  expect(copy[0]).toBe(copy[1]);
});

test.each(["a,b\n", "\ufeffsüß 好😞\0", "\ud83d"])("a long text of %j is kept", async (piece) => {
  const value = { text: piece.repeat(20_000) };
  expect((await roundTrip(value)).copy).toEqual(value);
});

test("views of one buffer still share it, and only what they cover is stored", async () => {
  const buffer = new ArrayBuffer(2 ** 20);
  const whole = new Float64Array(buffer, 800, 4).fill(1);
  const { copy, size } = await roundTrip({ odd: new Uint8Array(buffer, 797, 2), whole, tail: whole.subarray(2) });
  copy.tail[0] = 5;
  expect([...copy.whole]).toEqual([1, 1, 5, 1]);
  expect(size).toBeLessThan(1000);
});

test("an array of several slices is whole, in a buffer of its own", async () => {
  const weights = Float32Array.from({ length: 700_001 }, (_, i) => i);
  const { copy } = await roundTrip({ empty: new Int32Array(), weights });
  expect(copy.weights.every((value, i) => value === i)).toBe(true);
  expect(copy.weights.buffer.byteLength).toBe(weights.byteLength);
});
