// The built package inside other people's bundles.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { Miniflare } from "miniflare";
import { expect, test } from "vitest";

async function bundle(contents, options = {}) {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: "." },
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
    metafile: true,
    outfile: "out.js",
    ...options,
  });
  const inputs = Object.entries(metafile.outputs["out.js"].inputs).filter(([, input]) => input.bytesInOutput > 0);
  return { outputFiles, gzipped: gzipSync(outputFiles.at(-1).contents).length, inputs: inputs.map(([path]) => path) };
}

test("the client is under 30 KB gzipped, and holds no core and no package", async () => {
  const { gzipped, inputs } = await bundle('export * from "maxent-edge";');
  expect(gzipped).toBeLessThan(30_000);
  expect(inputs.filter((path) => !/^dist\/sdk\/(client|generated)\//.test(path))).toEqual([]);
});

test("loadModel alone is under 15 KB gzipped", async () => {
  expect((await bundle('export { loadModel } from "maxent-edge/local";')).gzipped).toBeLessThan(15_000);
});

test("hover text comes from the contracts", () => {
  expect(readFileSync("dist/sdk/generated/types.d.ts", "utf8")).toContain(
    "/** One row for each thing that can happen. */",
  );
});

test("local mode runs inside someone else's Cloudflare Worker", async () => {
  const worker = `
    import { solve } from "maxent-edge/local";
    const request = { outcomes: "price\\n1\\n2\\n3\\n8", constraints: [{ mean: "price", equals: 2.5 }] };
    export default { fetch: async () => Response.json(await solve(request)) };`;
  const { outputFiles } = await bundle(worker, { conditions: ["workerd", "worker"], loader: { ".wasm": "copy" } });
  const modules = outputFiles
    .toReversed()
    .map(({ path, contents }) => ({ type: path.endsWith(".wasm") ? "CompiledWasm" : "ESModule", path, contents }));
  const miniflare = new Miniflare({ cf: false, host: "127.0.0.1", compatibilityDate: "2026-04-26", modules });
  try {
    const { probabilities } = await (await miniflare.dispatchFetch("http://localhost/")).json();
    expect(probabilities[0]).toBeCloseTo(0.354626042, 8);
  } finally {
    await miniflare.dispose();
  }
});
