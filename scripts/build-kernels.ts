// Compiles the AssemblyScript kernels into shared/kernels/built: a .wasm file, its bytes as source, and its types.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";

const SOURCE = "shared/kernels/assembly";
const BUILT = "shared/kernels/built";

/** In instructions. Helpers up to this size are inlined here, since Biome cannot parse `@inline`. */
const LARGEST_INLINED = 400;

async function compile(): Promise<Uint8Array> {
  const { default: asc } = await import("assemblyscript/asc");
  const { default: binaryen } = await import("assemblyscript/binaryen");
  let binary: Uint8Array = new Uint8Array();
  const flags = "-O3 --runtime stub --enable simd --noAssert --use abort= --initialMemory 1".split(" ");
  const { error, stderr } = await asc.main([`${SOURCE}/index.ts`, "--outFile", "kernels.wasm", ...flags], {
    writeFile(_name, contents) {
      binary = contents as Uint8Array;
    },
  });
  if (error) throw new Error(stderr.toString());
  const module = binaryen.readBinary(binary);
  const { SIMD128, BulkMemory, BulkMemoryOpt, SignExt, NontrappingFPToInt, MutableGlobals } = binaryen.Features;
  module.setFeatures(SIMD128 | BulkMemory | BulkMemoryOpt | SignExt | NontrappingFPToInt | MutableGlobals);
  binaryen.setOptimizeLevel(3);
  binaryen.setAlwaysInlineMaxSize(LARGEST_INLINED);
  module.runPasses(["inlining-optimizing"]);
  return module.emitBinary();
}

/** Each exported function's signature, with every AssemblyScript number type as `number`. */
function signatures(source: string, names: Set<string>): string[] {
  return [...source.matchAll(/^export function (\w+)(\([^)]*\): \w+)/gm)]
    .filter(([, name]) => names.has(name))
    .map(
      ([, name, rest]) =>
        name + rest.replace(/\b(usize|[iuf](8|16|32|64))\b/g, "number").replace(/\bbool\b/g, "boolean"),
    );
}

/** Renamed into place, so that a running dev server never reads half a file. */
function write(name: string, contents: string | Uint8Array): void {
  const draft = `${BUILT}/${name}.${process.pid}`;
  writeFileSync(draft, contents);
  renameSync(draft, `${BUILT}/${name}`);
}

const files = readdirSync(SOURCE).filter((file) => file.endsWith(".ts"));
const source = files.map((file) => readFileSync(`${SOURCE}/${file}`, "utf8")).join("\n");
const digest = createHash("sha256")
  .update(source)
  .update(readFileSync(new URL(import.meta.url)))
  .digest("hex");

if (!existsSync(`${BUILT}/digest`) || readFileSync(`${BUILT}/digest`, "utf8") !== digest) {
  const binary = await compile();
  const exported = WebAssembly.Module.exports(new WebAssembly.Module(binary as BufferSource)).map(({ name }) => name);
  const members = ["memory: WebAssembly.Memory", ...signatures(source, new Set(exported))];
  mkdirSync(BUILT, { recursive: true });
  write("kernels.wasm", binary);
  write("bytes.ts", `export const bytes: number[] = [${binary.join(",")}];\n`);
  write("exports.ts", `export interface Kernels {\n${members.map((member) => `  ${member};\n`).join("")}}\n`);
  write("digest", digest);
}
