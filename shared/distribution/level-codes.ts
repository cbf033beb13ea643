// Gives each row the code of its level in a margin: its place among the targets, counted from 1, or 0 for none.
import { quote } from "../phrases.ts";
import { invalid } from "../refusal.ts";
import { didYouMean, findColumn, nameFinder } from "../table/names.ts";
import type { Levels, Table } from "../table/table.ts";
import { levelKey, levelName, marginName } from "./margins.ts";
import { type Mask, missingValue } from "./part-reader.ts";
import { type Margin, pathOf } from "./statements.ts";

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

/** The combinations of several columns' levels that occur. A code is -1 where any of the cells is missing. */
function crossLevels(columns: Levels[]): { codes: Int32Array; levels: string[][] } {
  let { codes } = columns[0];
  let levels = columns[0].names.map((name) => [name]);
  for (const next of columns.slice(1)) {
    const outer = levels;
    const known = new Map<number, number>();
    levels = [];
    codes = codes.map((code, row) => {
      if (code < 0 || next.codes[row] < 0) return -1;
      const pair = code * next.names.length + next.codes[row];
      if (!known.has(pair)) known.set(pair, levels.push([...outer[code], next.names[next.codes[row]]]) - 1);
      return known.get(pair) as number;
    });
  }
  return { codes, levels };
}

export function readCodes(
  margin: Pick<Margin, "origin" | "path" | "columns">,
  table: Table,
  mask: Mask,
  seen: LevelsSeen,
): Int32Array {
  const columns = margin.columns.map((name) => table.column(findColumn(table.names, name, margin.path)).levels());
  const crossed = crossLevels(columns);
  const codeOf = coder(margin, table, seen);
  const translated = new Int32Array(crossed.levels.length);
  const codes = new Int32Array(table.rows);
  for (let row = 0; row < codes.length; row++) {
    if (mask !== undefined && mask[row] === 0) continue;
    const code = crossed.codes[row];
    if (code < 0) {
      const empty = columns.findIndex((column) => column.codes[row] < 0);
      throw missingValue(table, margin.columns[empty], row, margin.path);
    }
    if (translated[code] === 0) translated[code] = codeOf(crossed.levels[code], row);
    codes[row] = translated[code];
  }
  return codes;
}

function coder(
  margin: Pick<Margin, "origin" | "path" | "columns">,
  table: Table,
  seen: LevelsSeen,
): (level: string[], row: number) => number {
  const codes = new Map(seen.levels.map((level, index) => [levelKey(level), index + 1]));
  const targetNames = margin.columns.map((_, c) => [...new Set(seen.levels.map((level) => level[c]))]);
  const finders = targetNames.map(nameFinder);
  const asTargetsSpellIt = (name: string, c: number): string => {
    const target = targetNames[c][finders[c](name)] ?? name;
    const other = seen.spellings[c].get(target) ?? name;
    if (other !== name) {
      const both = `Column ${quote(margin.columns[c])} has both ${quote(other)} and ${quote(name)}`;
      throw invalid(margin.path, `${both}, and one target for the two. Spell them alike, or give each its own.`);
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
      const advice = 'Give every level a target (0 takes its rows out), or leave it aside with "given".';
      throw invalid(`${pathOf(margin)}.equals`, `${fault}, and has no target.${hint} ${advice}`);
    }
    seen.occurs[code - 1] = true;
    return code;
  };
}
