// npm run bench -- [--data FOLDER] [--only PATTERN]. Prints Markdown. docs/benchmarks.md has the method.
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { startServer } from "../scripts/start-worker.ts";
import { applyCases } from "./cases/apply.ts";
import { reweightCases } from "./cases/reweight.ts";
import { solveCases } from "./cases/solve.ts";
import { modelOf, textCases, textQuality, textSets } from "./cases/text.ts";
import { trainCases } from "./cases/train.ts";
import { compare } from "./compare.ts";
import { growth } from "./growth.ts";
import { jobs } from "./jobs.ts";
import { memory } from "./memory.ts";
import { missingPeers } from "./peers.ts";
import { serving } from "./serving.ts";

const { data, only } = parseArgs({
  options: { data: { type: "string" }, only: { type: "string", default: "" } },
}).values;
const wanted = (name: string): boolean => new RegExp(only, "i").test(name);

/** A part that fails is reported, and the rest still runs. */
async function part(name: string, run: () => Promise<void>): Promise<void> {
  if (!wanted(name)) return;
  await run().catch((error) => {
    console.error(`FAILED ${name}:`, error);
    process.exitCode = 1;
  });
}

console.log(
  `${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}. Missing peers: ${missingPeers.join("; ") || "none"}.`,
);

const sets = textSets(data);
const server = await startServer();
for (const [name, make] of Object.entries({
  ...solveCases,
  ...reweightCases,
  ...trainCases(data),
  ...textCases(sets),
  ...applyCases,
})) {
  await part(name, async () => compare(name, await make(), { url: server.directUrl, key: server.key }));
}
await server.stop();

for (const set of sets) await part(`quality, ${set.name}`, () => textQuality(set));
await part("growth", growth);
await part("serving", async () => serving(await modelOf(sets[0], "auto"), sets[0].test.text[0]));
await part("memory", () => memory(data));
await part("jobs", () => jobs());
