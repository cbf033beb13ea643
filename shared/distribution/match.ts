// Entropy balancing: statements whose targets are another table's means and shares.
import { list, quote } from "../phrases.ts";
import { invalid, Refusal, type Warning } from "../refusal.ts";
import { parseExpression, soleColumn } from "../table/expression/parse.ts";
import type { Table } from "../table/table.ts";
import type { Host } from "../work/host.ts";
import type { Task } from "../work/task.ts";
import { type Named, noLevelsSeen, readCodes } from "./level-codes.ts";
import { marginColumns } from "./margins.ts";
import { type Mentions, mentionWarnings, noteMentionsIn } from "./mentions.ts";
import { readQuantity, readWeights, type Source } from "./part-reader.ts";
import {
  addStatement,
  checkConstraintCount,
  type Margin,
  type Plan,
  payForParsing,
  type Quantity,
} from "./statements.ts";

export interface Match {
  table: Table;
  columns: readonly (string | { shares: string | string[] })[];
  weight?: string;
}

interface Reading extends Source {
  /** Each row's share of the table's weight. */
  shares: Float64Array;
  /** Of the sample's columns. */
  names: readonly string[];
}

const FROM_MATCH = { origin: "match", source: 0, given: undefined, uncertainty: undefined } as const;
/** So many different small whole numbers, and no more, look like codes. */
const FEWEST_CODES = 3;
const MOST_CODES = 9;
const LARGEST_CODE = 99;
/** Its share, and the few arrays of one expression or margin. */
const BYTES_PER_ROW = 48;

export function* addMatch(plan: Plan, match: Match, names: readonly string[], host: Host): Task<void> {
  checkConstraintCount(host.limits, plan.statements.length + match.columns.length);
  const { table } = match;
  const claimed = BYTES_PER_ROW * table.rows;
  yield* host.claim(claimed, "the table to match");
  const mentions: Mentions = new Map();
  const reading = { table, shares: sharesOfRows(table, match.weight), names, host, listener: noteMentionsIn(mentions) };
  for (const [index, entry] of match.columns.entries()) {
    const path = `match.columns.${index}`;
    if (typeof entry !== "string") addStatement(plan, yield* matchShares(entry.shares, path, reading));
    else addStatement(plan, yield* matchExpression(entry, path, reading, plan.warnings));
  }
  plan.warnings.push(...mentionWarnings(mentions, "row of match.data"));
  host.release(claimed);
}

function sharesOfRows(table: Table, weight: string | undefined): Float64Array {
  if (weight === undefined) return new Float64Array(table.rows).fill(1 / table.rows);
  const weights = readWeights(table, weight, "match.weight");
  const largest = weights.reduce((most, value) => Math.max(most, value), 0);
  if (largest === 0) throw invalid("match.weight", "Every value of match.weight is 0. At least one must be above 0.");
  const sum = weights.reduce((all, value) => all + value / largest, 0);
  return weights.map((value) => value / largest / sum);
}

/** Says which table lacks a column, since the same names are looked up in the sample. */
function inMatch<Found>(lookUp: () => Found, path: string): Found {
  try {
    return lookUp();
  } catch (error) {
    throw error instanceof Refusal ? invalid(path, `In match.data: ${error.message}`) : error;
  }
}

function* matchShares(asked: string | string[], path: string, reading: Reading): Task<Margin> {
  const { table, shares, names } = reading;
  const columns = marginColumns(asked, names, path);
  const theirs = inMatch(() => marginColumns(asked, table.names, path), path);
  const margin: Named = { origin: "match", path, columns: theirs, levels: [] };
  const seen = noLevelsSeen(margin);
  const codes = yield* readCodes(margin, reading, shares, seen);
  const sums = new Float64Array(seen.levels.length + 1);
  for (let row = 0; row < codes.length; row++) sums[codes[row]] += shares[row];
  return { ...FROM_MATCH, kind: "shares", path, columns, levels: seen.levels, shares: [...sums.subarray(1)], whole: 1 };
}

function* matchExpression(
  source: string,
  path: string,
  reading: Reading,
  warnings: Warning[],
): Task<Quantity | Margin> {
  const { table, shares, names, host } = reading;
  yield* payForParsing(source, host);
  const expression = parseExpression(source, names, path, host.limits);
  const theirs = inMatch(() => parseExpression(source, table.names, path, host.limits), path);
  const column = soleColumn(theirs);
  if (column !== undefined && !table.column(column).numeric)
    return yield* matchShares(table.names[column], path, reading);

  const extent = { min: Infinity, max: -Infinity };
  const values = yield* readQuantity({ kind: "mean", expression: theirs, about: undefined }, reading, shares, extent);
  if (column !== undefined) warnings.push(...codeWarnings(table.names[column], values));
  // Summed about the middle, so that a large offset costs no digits.
  const middle = extent.min / 2 + extent.max / 2;
  const mean = middle + values.reduce((sum, value, row) => sum + (shares[row] && shares[row] * (value - middle)), 0);
  const target = Math.max(extent.min, Math.min(mean, extent.max));
  return { ...FROM_MATCH, kind: "mean", expression, min: target, max: target, about: undefined };
}

function codeWarnings(name: string, values: Float64Array): Warning[] {
  const codes = new Set<number>();
  for (const value of values) {
    if (Number.isNaN(value)) continue;
    if (!Number.isInteger(value) || Math.abs(value) > LARGEST_CODE || codes.add(value).size > MOST_CODES) return [];
  }
  if (codes.size < FEWEST_CODES) return [];
  const message =
    `Only the mean of ${quote(name)} is matched, and its values ${list([...codes].sort((a, b) => a - b).map(String))} ` +
    `look like codes. If they are, write { "shares": ${quote(name)} } to match each one's share.`;
  return [{ code: "codes_averaged", message }];
}
