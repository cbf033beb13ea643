import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { LIMITS, MB } from "../../sdk/contracts/limits.ts";
import { count } from "../../shared/phrases.ts";

it("docs/limits.md shows the contract's table of limits", () => {
  const shown = [...readFileSync("docs/limits.md", "utf8").matchAll(/^\| `(\w+)` +\|[^|]+\|(.+)\|$/gm)];
  const cell = (value) => (value === Infinity ? "none" : value % MB === 0 ? `${value / MB} MB` : count(value));
  const names = Object.keys(LIMITS.key).filter((name) => name !== "wayRound");
  expect(
    Object.fromEntries(shown.map(([, name, cells]) => [name, cells.split("|").map((text) => text.trim())])),
  ).toEqual(Object.fromEntries(names.map((name) => [name, Object.values(LIMITS).map((limits) => cell(limits[name]))])));
});
