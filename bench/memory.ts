// The isolate's memory in workerd: at each limit, with heavy requests at once, and over many small ones.

import { type Server, startServer } from "../scripts/start-worker.ts";
import { LIMITS, MB } from "../sdk/contracts/limits.ts";
import { count } from "../shared/phrases.ts";
import { publicTable } from "./data/public.ts";
import { labelledTexts } from "./data/texts.ts";
import { Probe } from "./memory/probe.ts";
import { type Heavy, type Shape, shapes, upload } from "./memory/shapes.ts";
import { table } from "./report.ts";

const CEILING = 96 * MB;
/** A refused size is tried again at the share that its refusal allows, within these. */
const [MOST_SHRINK, LEAST_SHRINK] = [0.6, 0.93];
/** JSON that is parsed and then refused lives for one pause, which a sample can miss. */
const BRIEF_REPEATS = 8;
const AT_ONCE = 12;
const MIXED_REQUESTS = 10_000;
/** More than the cache of stored models holds. */
const STORED_BYTES = 16 * MB;

const megabytes = (bytes: number): string => (bytes / MB).toFixed(1);

export async function memory(dataFolder?: string, only = /./): Promise<void> {
  const server = await startServer({ inspectorPort: 0, anonymousRate: 1e9 });
  const probe = await Probe.open(server);
  const print = table("Peak memory of the isolate, in MB", [
    "Request",
    "Size",
    "Answer",
    "Heap",
    "Buffers",
    "WebAssembly",
    "All",
  ]);
  const over: string[] = [];
  const measure = async (name: string, work: () => Promise<[size: string, outcome: string]>): Promise<void> => {
    if (!only.test(name)) return;
    const { result, peak } = await probe.peakDuring(work);
    print(name, ...result, ...[peak.heap, peak.buffers, peak.webAssembly, peak.total].map(megabytes));
    if (peak.total > CEILING) over.push(name);
  };
  try {
    await fillModelCache(server);
    await measure("idle, with the model cache full", async () => ["", ""]);
    const clinc = publicTable(dataFolder, "clinc150_train");
    const intents = upload("train", { data: clinc ?? labelledTexts(15_000, 150, 8, 1) }, { label: "label" });
    await measure(`train, "auto", ${clinc ? "CLINC150" : "150 made-up intents"}`, async () => [
      "15,000 rows",
      (await send(server, intents)).outcome,
    ]);
    const largest: Heavy[] = [intents];
    for (const [name, shape] of Object.entries(shapes)) await measure(name, () => atLimit(server, shape, largest));
    await measure("heavy requests at once", () => atOnce(server, largest));
    if (only.test("mixed")) await flatness(server, probe);
  } finally {
    probe.close();
    await server.stop();
  }
  if (over.length > 0) throw new Error(`Over ${megabytes(CEILING)} MB: ${over.join("; ")}.`);
}

interface Sent {
  /** "200", or the problem's code. */
  outcome: string;
  /** Of a request that is too large: the limit over what it needs. */
  allowed: number;
  text: string;
}

async function send({ directUrl, key }: Server, { path, body, accept = "*/*" }: Heavy, method = "POST"): Promise<Sent> {
  // Making a large request takes longer than workerd keeps an idle connection.
  const headers = { authorization: `Bearer ${key}`, accept, connection: "close" };
  const response = await fetch(directUrl + path, { method, body, headers });
  const text = await response.text();
  if (response.ok) return { outcome: "200", allowed: 1, text };
  if (response.status === 500) throw new Error(`${path} failed: ${text}`);
  const { code, detail } = JSON.parse(text);
  const [, needed = "1", limit = "1"] = /(\d+) .* is (\d+)/.exec(detail.replaceAll(",", "")) ?? [];
  return { outcome: code, allowed: Number(limit) / Number(needed), text };
}

async function fillModelCache(server: Server): Promise<void> {
  const { text } = await send(server, upload("train", { data: labelledTexts(5000, 20, 12, 1) }, { label: "label" }));
  const { model } = JSON.parse(text);
  const document = JSON.stringify({ model });
  for (let copy = 0; copy * document.length < STORED_BYTES; copy++) {
    await send(server, { path: `/v1/models/text${copy}`, body: document }, "PUT");
    await send(server, { path: "/v1/classify", body: JSON.stringify({ model: `text${copy}`, inputs: ["a"] }) });
  }
}

/** Shrinks a request until it is no longer too large, and adds that one to `largest`. */
async function atLimit(server: Server, { from, unit, make }: Shape, largest: Heavy[]): Promise<[string, string]> {
  for (let size = from; ; ) {
    const request = make(size);
    const room = LIMITS.key.bodyBytes / (await new Response(request.body).blob()).size;
    const { outcome, allowed } = room < 1 ? { outcome: "too_large", allowed: room } : await send(server, request);
    if (outcome !== "too_large") {
      if (outcome === "invalid_request") for (let i = 0; i < BRIEF_REPEATS; i++) await send(server, request);
      largest.push(request);
      return [`${count(size)} ${unit}`, outcome];
    }
    size = Math.floor(size * Math.min(LEAST_SHRINK, Math.max(allowed, MOST_SHRINK)));
  }
}

async function atOnce(server: Server, largest: Heavy[]): Promise<[string, string]> {
  const requests = Array.from(
    { length: Math.max(AT_ONCE, largest.length) },
    (_, index) => largest[index % largest.length],
  );
  const outcomes = await Promise.all(requests.map(async (request) => (await send(server, request)).outcome));
  const tally = [...new Set(outcomes)]
    .sort()
    .map((code) => `${outcomes.filter((other) => other === code).length} × ${code}`);
  return [`${requests.length} requests`, tally.join(", ")];
}

async function flatness(server: Server, probe: Probe): Promise<void> {
  const kinds = Object.values(shapes);
  const row = table("Memory between mixed small requests, in MB", ["Requests so far", "Heap", "All"]);
  for (let sent = 1; sent <= MIXED_REQUESTS; sent++) {
    await send(server, kinds[sent % kinds.length].make(4 + (sent % 37)));
    if (sent % (MIXED_REQUESTS / 5) > 0) continue;
    const { heap, total } = await probe.sample();
    row(count(sent), megabytes(heap), megabytes(total));
  }
}
