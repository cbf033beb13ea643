// Writes all that is generated from the contracts. With --check it writes nothing, and fails if a file is out of date.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { methodClasses } from "./generate/methods.ts";
import { openApiDocument } from "./generate/openapi.ts";
import { reference } from "./generate/reference.ts";
import { typeDeclarations } from "./generate/types.ts";

const biome = createRequire(import.meta.url).resolve("@biomejs/biome/bin/biome");

function source(code: string): string {
  const input = `// Generated from sdk/contracts by \`npm run generate\`. Do not edit.\n\n${code}\n`;
  return execFileSync(process.execPath, [biome, "format", "--stdin-file-path=generated.ts"], {
    input,
    encoding: "utf8",
  });
}

const files = {
  "sdk/generated/types.ts": source(typeDeclarations()),
  "sdk/generated/methods.ts": source(methodClasses()),
  "sdk/generated/openapi.json": `${JSON.stringify(openApiDocument(), null, 2)}\n`,
  "docs/api.md": reference(),
};

for (const [path, contents] of Object.entries(files)) {
  if (existsSync(path) && readFileSync(path, "utf8") === contents) continue;
  if (process.argv.includes("--check")) {
    console.error(`${path} is out of date. Run \`npm run generate\`.`);
    process.exitCode = 1;
  } else {
    writeFileSync(path, contents);
  }
}
