// Gives each row the code of its level in a margin: its place among the targets, counted from 1, or 0 for none.
import { clipped, quote } from "../phrases.ts";
import { invalid } from "../refusal.ts";
import { columnInExpression, levelInExpression } from "../table/expression/tokens.ts";
import { didYouMean, findColumn, nameFinder } from "../table/names.ts";
import type { Levels, Table } from "../table/table.ts";
import type { Task } from "../work/task.ts";
import { levelKey, levelName, marginName } from "./margins.ts";
import { type Mask, missingValue, type Source } from "./part-reader.ts";
import { checkConstraintCount, type Margin, pathOf } from "./statements.ts";

/** What the rows have shown of a margin so far. Plain data. */
export interface LevelsSeen {
  /** The margin's levels; for `match`, followed by those that only the sample has. */
  levels: string[][];
  /** Whether a row that counts has the level. */
  occurs: boolean[];
  /** For each column, how the rows spell each name that the targets use. */
  spellings: Map<string, string>[];
}

export function noLevelsSeen({ levels, columns }: Pick<Margin, "levels" | "columns">): LevelsSeen {
  return { levels: [...levels], occurs: levels.map(() => false), spellings: columns.map(() => new Map()) };
}

export type Named = Pick<Margin, "origin" | "path" | "columns" | "levels">;

/** Up to this many combinations of levels, each has a number and a place in an array. Beyond it, a key in a map. */
const MOST_NUMBERED = 2 ** 18;
const WORK_PER_CELL = 16;
const WORK_PER_KEY = 150;

export function* readCodes(margin: Named, { table, host }: Source, mask: Mask, seen: LevelsSeen): Task<Int32Array> {
  yield* host.spend(WORK_PER_CELL * table.rows * margin.columns.length);
  const columns = margin.columns.map((name) => table.column(findColumn(table.names, name, margin.path)).levels());
  const codeOf = coder(margin, table, seen);
  const codeOfRow = (row: number): number => {
    const empty = columns.findIndex(({ codes }) => codes[row] < 0);
    if (empty >= 0) throw missingValue(table, margin.columns[empty], row, margin.path);
    checkConstraintCount(host.limits, seen.levels.length);
    const level = columns.map(({ codes, names }) => names[codes[row]]);
    return codeOf(level, row);
  };
  const combinations = columns.reduce((product, { names }) => product * names.length, 1);
  if (columns.length === 1 || combinations <= MOST_NUMBERED)
    return codesByNumber(columns, combinations, mask, codeOfRow);
  yield* host.spend(WORK_PER_KEY * table.rows * columns.length);
  return codesByKey(columns, mask, codeOfRow);
}

/** Numbers each row's combination of levels; -1 where any of its cells is missing. */
function combine(outer: Int32Array, { codes, names }: Levels): Int32Array {
  const combined = new Int32Array(outer.length);
  for (let row = 0; row < outer.length; row++) {
    combined[row] = outer[row] < 0 || codes[row] < 0 ? -1 : outer[row] * names.length + codes[row];
  }
  return combined;
}

function codesByNumber(
  columns: Levels[],
  combinations: number,
  mask: Mask,
  codeOfRow: (row: number) => number,
): Int32Array {
  const numbers = columns.slice(1).reduce(combine, columns[0].codes);
  const known = new Int32Array(combinations + 1);
  const codes = new Int32Array(numbers.length);
  for (let row = 0; row < codes.length; row++) {
    if (mask !== undefined && mask[row] === 0) continue;
    const place = numbers[row] + 1;
    if (known[place] === 0) known[place] = codeOfRow(row);
    codes[row] = known[place];
  }
  return codes;
}

function codesByKey(columns: Levels[], mask: Mask, codeOfRow: (row: number) => number): Int32Array {
  const known = new Map<string, number>();
  return columns[0].codes.map((_, row) => {
    if (mask?.[row] === 0) return 0;
    const key = columns.map(({ codes }) => codes[row]).join();
    const code = known.get(key) ?? codeOfRow(row);
    known.set(key, code);
    return code;
  });
}

function coder(margin: Named, table: Table, seen: LevelsSeen): (level: string[], row: number) => number {
  const codes = new Map(seen.levels.map((level, index) => [levelKey(level), index + 1]));
  const targetNames = margin.columns.map((_, c) => [...new Set(margin.levels.map((level) => level[c]))]);
  const finders = targetNames.map(nameFinder);
  const asTargetsSpellIt = (name: string, c: number): string => {
    const target = targetNames[c][finders[c](name)] ?? name;
    const other = seen.spellings[c].get(target) ?? name;
    if (other !== name) {
      const both = `Column ${quote(margin.columns[c])} has both ${quote(other)} and ${quote(name)}`;
      const rest =
        margin.origin === "match"
          ? `in ${table.path}, and only ${quote(target)} in match.data. Spell them alike.`
          : "and one target for the two. Spell them alike, or give each its own.";
      throw invalid(margin.path, `${both} ${rest}`);
    }
    seen.spellings[c].set(target, name);
    return target;
  };
  return (level, row) => {
    const spelt = level.map(asTargetsSpellIt);
    let code = codes.get(levelKey(spelt));
    if (code === undefined && margin.origin === "match") code = seen.levels.push(spelt);
    if (code === undefined) {
      const hint = level.length === 1 ? didYouMean(level[0], targetNames[0]) : "";
      const fault = `The level ${levelName(level)} of ${marginName(margin)} occurs in ${table.rowName(row)}`;
      const column = level.findIndex((_, c) => !targetNames[c].includes(spelt[c]));
      const aside =
        column < 0
          ? '"given"'
          : `given: "${columnInExpression(clipped(margin.columns[column]))} != ${levelInExpression(clipped(level[column]))}"`;
      const advice = `Give every level a target (0 takes its rows out), or leave it aside with ${aside}.`;
      throw invalid(`${pathOf(margin)}.equals`, `${fault}, and has no target.${hint} ${advice}`);
    }
    seen.occurs[code - 1] = true;
    return code;
  };
}
