// Comparisons that read a column as levels. Each is decided once for a level, and then looked up for the rows.
import { list, quote } from "../../phrases.ts";
import { invalid, type Refusal } from "../../refusal.ts";
import { looseFits, SEVERAL_FIT, tidy } from "../names.ts";
import type { Column, Levels } from "../table.ts";
import { findName } from "./find-name.ts";
import { binary } from "./operators.ts";
import type { Comparison } from "./parse.ts";

/** Told of each level that an expression names, and of the level that it was taken to mean, if any. */
export type LevelListener = (column: Column, asked: string, found: string | undefined, path: string) => void;

export function ambiguousLevel(column: Column, asked: string, fits: string[], path: string): Refusal {
  const fault = `Column ${quote(column.name)} has ${list(fits.map(quote))}, and ${quote(asked)} could mean each`;
  return invalid(path, `${fault}. Spell them alike.`);
}

function byLevel({ codes }: Levels, results: number[]): Float64Array {
  const out = new Float64Array(codes.length);
  for (let i = 0; i < out.length; i++) out[i] = codes[i] < 0 ? NaN : results[codes[i]];
  return out;
}

export function compareTexts(operator: Comparison, a: string, b: string): number {
  return binary(operator, a < b ? -1 : Number(a > b), 0);
}

/** A level as a number, where it spells one or a truth value. */
function levelNumber(name: string): number {
  const truth = ["false", "true"].indexOf(name.toLowerCase());
  return truth >= 0 ? truth : Number(name);
}

/** Texts are ordered by their characters, which puts ISO dates in order of time. */
export function compareWithValue(
  operator: Comparison,
  column: Column,
  value: string | number,
  path: string,
  listener: LevelListener,
): Float64Array {
  const levels = column.levels();
  const { names } = levels;
  if (operator !== "==" && operator !== "!=") {
    const text = tidy(String(value));
    const results = names.map((name) => compareTexts(operator, name, text));
    return byLevel(levels, results);
  }
  const asked = String(value);
  const index = typeof value === "string" ? findName(names, value) : -1;
  if (index === SEVERAL_FIT) throw ambiguousLevel(column, asked, looseFits(names, asked), path);
  const named = index >= 0 ? names[index] : undefined;
  const equal = names.map((name) => (typeof value === "string" ? name === named : levelNumber(name) === value));
  listener(column, asked, named ?? (equal.includes(true) ? asked : undefined), path);
  const results = equal.map((same) => Number(same === (operator === "==")));
  return byLevel(levels, results);
}

export function compareColumns(operator: Comparison, left: Column, right: Column): Float64Array {
  const a = left.levels();
  const b = right.levels();
  return Float64Array.from(a.codes, (code, i) =>
    code < 0 || b.codes[i] < 0 ? NaN : compareTexts(operator, a.names[code], b.names[b.codes[i]]),
  );
}

/** 0 where a cell is present, and NaN where it is missing. */
export function presence(column: Column): Float64Array {
  const levels = column.levels();
  return byLevel(levels, new Array(levels.names.length).fill(0));
}
