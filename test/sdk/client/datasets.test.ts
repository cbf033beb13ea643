import fc from "fast-check";
import { expect, test } from "vitest";
import { Maxent } from "../../../sdk/index.ts";

/** A client whose server keeps each body that it is sent, and lists the calls by the end of their path. */
function recording() {
  const calls = [];
  const bodies = [];
  async function fetch(url, { method, body }) {
    calls.push(`${method} ${url.split("/").at(-1)}`);
    if (method === "PUT") bodies.push(new Uint8Array(await body.arrayBuffer()));
    return Response.json({ upload: "u", part: bodies.length, etag: "e" });
  }
  return { calls, bodies, datasets: new Maxent({ baseUrl: "http://127.0.0.1", fetch }).datasets };
}

test("a file or a stream arrives whole, in parts of one size and none empty", async () => {
  const chunks = fc.array(fc.uint8Array({ minLength: 1, maxLength: 30 }), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(chunks, fc.integer({ min: 1, max: 12 }), fc.boolean(), async (chunks, partBytes, isStream) => {
      const { bodies, datasets } = recording();
      await datasets.upload("d", isStream ? ReadableStream.from(chunks) : new Blob(chunks), { partBytes });
      expect(Buffer.concat(bodies)).toEqual(Buffer.concat(chunks));
      expect(bodies.slice(0, -1).filter(({ length }) => length !== partBytes)).toEqual([]);
      expect(bodies.at(-1).length).toBeGreaterThan(0);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test("a short text takes one call", async () => {
  const { calls, datasets } = recording();
  await datasets.upload("d", "a\n1\n");
  expect(calls).toEqual(["PUT d"]);
});

test("an abort ends a stream that has stalled, and gives the upload up", async () => {
  const { calls, datasets } = recording();
  const controller = new AbortController();
  const stalled = new ReadableStream({ start: (stream) => stream.enqueue(new Uint8Array(5)) });
  const onProgress = () => setTimeout(() => controller.abort());
  const upload = datasets.upload("d", stalled, { partBytes: 4, signal: controller.signal, onProgress });
  await expect(upload).rejects.toMatchObject({ name: "AbortError" });
  expect(calls).toEqual(["POST uploads", "PUT 1", "DELETE u"]);
});
