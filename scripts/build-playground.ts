// Bundles the playground into worker/playground/built/, which the worker serves as its static assets.
import { cp, mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import Papa from "papaparse";
import { reachRows } from "../worker/playground/samples/reaches.ts";
import { surveyRows } from "../worker/playground/samples/survey.ts";
import { ticketRows } from "../worker/playground/samples/tickets.ts";

const SAMPLES = { "survey.csv": surveyRows, "tickets.csv": ticketRows, "reaches.csv": reachRows };

const source = fileURLToPath(new URL("../worker/playground/", import.meta.url));
const built = join(source, "built");

// The folder itself stays, since a running dev server watches it.
await mkdir(built, { recursive: true });
for (const name of await readdir(built)) await rm(join(built, name), { recursive: true });

await cp(join(source, "static"), built, { recursive: true });
await cp(fileURLToPath(import.meta.resolve("@fontsource-variable/inter/LICENSE")), join(built, "inter-licence.txt"));

await mkdir(join(built, "samples"));
for (const [name, rows] of Object.entries(SAMPLES))
  await writeFile(join(built, "samples", name), Papa.unparse(rows(), { newline: "\n" }));

await build({
  absWorkingDir: source,
  entryPoints: { main: "main.tsx", engine: "engine/thread.ts", style: "styles/index.css" },
  outdir: built,
  chunkNames: "hashed/[name]-[hash]",
  assetNames: "hashed/[name]-[hash]",
  loader: { ".woff2": "file" },
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
});
