import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

function sources(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((file) => /\.tsx?$/.test(file) && !/\bbuilt\b/.test(file))
    .map((file) => {
      const path = join(folder, file).replaceAll("\\", "/");
      return { path, code: readFileSync(path, "utf8").replace(/\/\*[\s\S]*?\*\/|\/\/ .*/g, "") };
    });
}

/** Each import as `file -> target`, a relative target being given from the project's root. */
function importsOutside(folder, isAllowed) {
  const imports = sources(folder).flatMap(({ path, code }) =>
    [...code.matchAll(/^(?:import|export|\}) ?(?:[^"\n]* )?from "([^"]+)";|^import "([^"]+)";/gm)].map((match) => {
      const name = match[1] ?? match[2];
      return { path, target: name.startsWith(".") ? join(dirname(path), name).replaceAll("\\", "/") : name };
    }),
  );
  expect(imports.length).toBeGreaterThan(10);
  return imports.filter(({ target }) => !isAllowed(target)).map(({ path, target }) => `${path} -> ${target}`);
}

test("the core imports only itself", () => {
  expect(importsOutside("shared", (target) => target.startsWith("shared/") || target === "#kernels")).toEqual([]);
});

test("the core has no clock, no unseeded randomness and no I/O", () => {
  const forbidden =
    /\b(Date\.now|new Date|performance\.|Math\.random|fetch\(|console\.|setTimeout|process\.|window\.|crypto\.)/;
  expect(
    sources("shared")
      .filter(({ code }) => forbidden.test(code))
      .map(({ path }) => path),
  ).toEqual([]);
});

test("the SDK imports the core and the package's own dependencies", () => {
  const packages = Object.keys(JSON.parse(readFileSync("package.json", "utf8")).dependencies);
  const allowed = ["sdk", "shared", ...packages];
  expect(
    importsOutside("sdk", (target) => allowed.some((name) => target === name || target.startsWith(`${name}/`))),
  ).toEqual([]);
});

test("the worker imports nothing from scripts, tests or the benchmark", () => {
  expect(importsOutside("worker", (target) => !/^(scripts|test|bench)\//.test(target))).toEqual([]);
});
