// Bundles the playground into worker/playground/built/, which the worker serves as its static assets.
import { cp, mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const source = fileURLToPath(new URL("../worker/playground/", import.meta.url));
const built = join(source, "built");

// The folder itself stays, since a running dev server watches it.
await mkdir(built, { recursive: true });
for (const name of await readdir(built)) await rm(join(built, name), { recursive: true });

await cp(join(source, "static"), built, { recursive: true });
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
