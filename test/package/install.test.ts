// The package as its users get it: installed outside the checkout, from a tarball and from a git URL.
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, expect, test } from "vitest";

const scratch = mkdtempSync(join(tmpdir(), "maxent-install-"));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

async function run(cwd, command, ...args) {
  const { stdout } = await promisify(execFile)(command, args, { cwd }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout.trim();
}

/** Packs the built files. `npm pack` in the checkout would build them again, under the feet of other tests. */
async function tarball() {
  const copy = join(scratch, "packed");
  for (const entry of ["package.json", "dist"]) cpSync(entry, join(copy, entry), { recursive: true });
  await run(copy, "npm", "pkg", "delete", "scripts");
  return join(copy, await run(copy, "npm", "pack", "--silent"));
}

/** A repository of the source as it is now, with nothing built. */
async function gitUrl() {
  const copy = join(scratch, "repository");
  const source = readdirSync(".").filter((entry) => ![".git", ".wrangler", "node_modules", "dist"].includes(entry));
  for (const entry of source) cpSync(entry, join(copy, entry), { recursive: true });
  await run(copy, "git", "init");
  await run(copy, "git", "add", ".");
  await run(
    copy,
    "git",
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.com",
    "commit",
    "--no-gpg-sign",
    "-m",
    "test",
  );
  return `git+${pathToFileURL(copy)}`;
}

const program = `
import { InfeasibleError } from "maxent-edge";
import { classify, solve } from "maxent-edge/local";
const outcomes = { price: [1, 2, 3, 8] };
const { probabilities } = await solve({ outcomes, constraints: [{ mean: "price", equals: 2.5 }] });
const refusal = await solve({ outcomes, constraints: [{ mean: "price", equals: 9 }] }).catch((error) => error);
const { predictions } = await classify({ train: { data: "x,y\\n1,a\\n2,a\\n7,b\\n9,b", label: "y", l2: 1 }, inputs: [{ x: 8 }] });
console.log(probabilities[0].toFixed(4), refusal instanceof InfeasibleError, predictions[0].label);
`;

test.each([
  ["a tarball", tarball],
  ["a git URL", gitUrl],
])("installed from %s, it runs and its types hold", { timeout: 600_000 }, async (name, source) => {
  const app = join(scratch, name);
  mkdirSync(app);
  writeFileSync(join(app, "package.json"), '{ "type": "module" }');
  writeFileSync(join(app, "main.js"), program);
  cpSync("test/package/types.ts", join(app, "types.ts"));
  await run(app, "npm", "install", "--prefer-offline", "--no-audit", await source());

  expect(await run(app, process.execPath, "main.js")).toBe("0.3546 true b");
  expect(["wrangler", "hono", "miniflare"].filter((tool) => existsSync(join(app, "node_modules", tool)))).toEqual([]);
  for (const [module, resolution] of [
    ["preserve", "bundler"],
    ["nodenext", "nodenext"],
  ]) {
    const flags = `--noEmit --strict --target es2022 --module ${module} --moduleResolution ${resolution}`.split(" ");
    expect(await run(app, process.execPath, resolve("node_modules/typescript/bin/tsc"), ...flags, "types.ts")).toBe("");
  }
});
