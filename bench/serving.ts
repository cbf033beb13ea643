// What the worker adds to small calls: its request rate in bare workerd, its start-up, and its first classify.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import { Miniflare, type WorkerOptions } from "miniflare";
import { builtModules, type Server, startServer } from "../scripts/start-worker.ts";
import { Maxent, type ModelDocument } from "../sdk/index.ts";
import { post } from "./interfaces.ts";
import { missingPeers, scratchFile } from "./peers.ts";
import { duration, table, threeDigits } from "./report.ts";
import { median } from "./timing.ts";

/** Loads take turns, so that a slow spell of the machine falls on all alike. The first round warms up. */
const ROUNDS = 6;
const COLD_STARTS = 9;
const BARE = { compatibilityDate: "2026-04-26", unsafeDirectSockets: [{ host: "127.0.0.1", port: 0 }] };

const solve = JSON.stringify({
  outcomes: { item: ["burger", "chicken", "fish", "tofu"], price: [1, 2, 3, 8] },
  constraints: [{ mean: "price", equals: 2.5 }],
});

interface Load {
  url: string;
  body?: string;
  key?: string;
}

export async function serving(model: ModelDocument, text: string): Promise<void> {
  const server = await startServer({ anonymousRate: 1e9, beside: [await trivialWorker()] });
  try {
    await new Maxent({ baseUrl: server.url, apiKey: server.key }).models.put("text", { model, public: true });
    const classify = JSON.stringify({ model: "text", inputs: [text] });
    if (!missingPeers.includes("wrk")) await requestRates(server, classify);
    await coldStarts(server, classify);
  } finally {
    await server.stop();
  }
}

async function trivialWorker(): Promise<WorkerOptions> {
  const entryPoints = ["bench/serving/trivial-worker.js"];
  const { outputFiles } = await build({ entryPoints, bundle: true, format: "esm", write: false });
  return { ...BARE, name: "trivial", modules: true, script: outputFiles[0].text };
}

async function requestRates({ miniflare, directUrl, key }: Server, classify: string): Promise<void> {
  const trivial = (await miniflare.unsafeGetDirectURL("trivial")).href;
  const loads = Object.entries<Load>({
    "a trivial Hono route": { url: trivial },
    "a Hono route that echoes the solve's JSON": { url: trivial, body: solve },
    "a small solve": { url: `${directUrl}/v1/solve`, body: solve },
    "a small solve, with the key": { url: `${directUrl}/v1/solve`, body: solve, key },
    "a stored text model's classify": { url: `${directUrl}/v1/classify`, body: classify },
    "a stored text model's classify, with the key": { url: `${directUrl}/v1/classify`, body: classify, key },
  });
  const rounds = loads.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, [, load]] of loads.entries()) rounds[index].push(await requestsASecond(load));
  }
  const rates = rounds.map((measured) => median(measured.slice(1)));
  const row = table("Requests a second in bare workerd", ["Call", "Rate", "Share of the trivial route's"]);
  for (const [index, [name]] of loads.entries()) {
    row(name, threeDigits(rates[index]), `${Math.round((100 * rates[index]) / rates[0])}%`);
  }
}

async function requestsASecond({ url, body, key }: Load): Promise<number> {
  const script = body ? `wrk.method = "POST"\nwrk.body = [==[${body}]==]\n` : "";
  const headers = [body && "content-type: application/json", key && `authorization: Bearer ${key}`];
  const flags = ["-t1", "-c16", "-d2s", "-s", scratchFile("load.lua", script)];
  const { stdout } = await promisify(execFile)("wrk", [
    ...flags,
    ...headers.flatMap((line) => (line ? ["-H", line] : [])),
    url,
  ]);
  if (/Non-2xx|Socket errors/.test(stdout)) throw new Error(`Some calls of ${url} failed:\n${stdout}`);
  return Number(/Requests\/sec:\s*(\S+)/.exec(stdout)?.[1]);
}

async function coldStarts(server: Server, classify: string): Promise<void> {
  const worker = await coldWorker(server);
  const [starts, firsts]: number[][] = [[], []];
  for (let run = 0; run < COLD_STARTS; run++) {
    const miniflare = new Miniflare({
      cf: false,
      host: "127.0.0.1",
      port: 0,
      handleRuntimeStdio() {},
      workers: [worker],
    });
    const target = { url: (await miniflare.unsafeGetDirectURL()).origin, key: server.key };
    const time = async (path: string, expected = ""): Promise<number> => {
      const start = performance.now();
      const answer = await post(target, path, Buffer.from(classify));
      if (!answer.includes(expected)) throw new Error(`${path} answered ${answer}`);
      return performance.now() - start;
    };
    try {
      await time("/connect");
      starts.push(await time("/start"));
      firsts.push(await time("/v1/classify", '"predictions"'));
    } finally {
      await miniflare.dispose();
    }
  }
  const row = table("A cold isolate", ["Work", `Median of ${COLD_STARTS} processes`]);
  row("start-up: parsing and running the worker's modules", duration(median(starts)));
  row("the first classify with a stored text model, without storage's own time", duration(median(firsts)));
}

/** The built worker inside cold-worker.js, with each stored object as a binding. */
async function coldWorker({ miniflare, key: MAXENT_KEY }: Server): Promise<WorkerOptions> {
  const bucket = await miniflare.getR2Bucket("STORE");
  const dataBlobBindings: Record<string, Uint8Array<ArrayBuffer>> = {};
  for (const { key } of (await bucket.list()).objects) {
    const object = await bucket.get(key);
    if (object) dataBlobBindings[key] = new Uint8Array(await object.arrayBuffer());
  }
  const { modulesRoot, modules } = await builtModules();
  const contents = readFileSync("bench/serving/cold-worker.js", "utf8");
  const entry = { type: "ESModule" as const, path: join(modulesRoot, "cold-worker.js"), contents };
  const compatibilityFlags = ["enable_request_signal"];
  return {
    ...BARE,
    compatibilityFlags,
    modulesRoot,
    modules: [entry, ...modules],
    bindings: { MAXENT_KEY },
    dataBlobBindings,
  };
}
