// Turns one part of a table into what the statements measure, and refuses the cells that they cannot use.
import { clipped, figure, quote } from "../phrases.ts";
import { invalid, type Refusal } from "../refusal.ts";
import type { LevelListener } from "../table/expression/categories.ts";
import { evaluate, missingColumn } from "../table/expression/evaluate.ts";
import type { Expression } from "../table/expression/parse.ts";
import { columnInExpression } from "../table/expression/tokens.ts";
import { findColumn } from "../table/names.ts";
import type { Table } from "../table/table.ts";
import type { Host } from "../work/host.ts";
import type { Task } from "../work/task.ts";
import type { Quantity, Statement } from "./statements.ts";

/** The rows that count are those above 0. Undefined stands for all rows. */
export type Mask = Float64Array | undefined;

export function readWeights(table: Table, name: string, path: string): Float64Array {
  const column = table.column(findColumn(table.names, name, path));
  const weights = column.numbers();
  for (let row = 0; row < weights.length; row++) {
    if (weights[row] >= 0) continue;
    const fault = Number.isNaN(weights[row]) ? "no value" : figure(weights[row]);
    const place = `Column ${quote(column.name)} has ${fault} in ${table.rowName(row)}`;
    throw invalid(path, `${place}. Each row needs a weight of 0 or more; 0 leaves the row out.`);
  }
  return weights;
}

export function missingValue(table: Table, name: string, row: number, path: string): Refusal {
  const written = columnInExpression(clipped(name));
  let wayOut = `Fill it in, or leave such rows out of this constraint with given: "${written} != null".`;
  if (path.endsWith(".given"))
    wayOut = `Fill it in, or begin the condition with it: given: "${written} != null and …".`;
  if (path.startsWith("match")) wayOut = "Fill it in, or take such rows out.";
  const place = `Column ${quote(name)} has no value in ${table.rowName(row)} of ${table.path}`;
  return invalid(path, `${place}, and ${path} reads it. ${wayOut}`);
}

function unusable(expression: Expression, table: Table, row: number, value: number): Refusal {
  const { source, path } = expression;
  const column = Number.isNaN(value) ? missingColumn(expression, table, row) : undefined;
  if (column) return missingValue(table, column.name, row, path);
  const place = `in ${table.rowName(row)} of ${table.path}`;
  if (Number.isFinite(value)) {
    return invalid(path, `${quote(source)} is ${figure(value)} ${place}. Write a condition here, such as "x > 0".`);
  }
  const advice = 'Change the expression, or leave such rows out with "given".';
  return invalid(path, `${quote(source)} is not a finite number ${place}. ${advice}`);
}

/** What reading an expression's values needs. */
export interface Source {
  table: Table;
  host: Host;
  listener: LevelListener;
}

/** 1 where the condition holds, and 0 where it does not or the row does not count. */
export function* readCondition(
  expression: Expression,
  { table, host, listener }: Source,
  mask: Mask,
): Task<Float64Array> {
  return asCondition(yield* evaluate(expression, table, host, listener), expression, table, mask);
}

function asCondition(values: Float64Array, expression: Expression, table: Table, mask: Mask): Float64Array {
  const holds = new Float64Array(values.length);
  for (let row = 0; row < values.length; row++) {
    if (mask !== undefined && mask[row] === 0) continue;
    if (values[row] !== 0 && values[row] !== 1) throw unusable(expression, table, row, values[row]);
    holds[row] = values[row];
  }
  return holds;
}

/** The least and greatest of what a quantity measures. */
export interface Extent {
  min: number;
  max: number;
}

/**
 * What a quantity measures in each row, with `extent` widened to cover it. A row that does not count is NaN, or in a
 * sum 0.
 */
export function* readQuantity(
  { kind, expression, about }: Pick<Quantity, "kind" | "expression" | "about">,
  { table, host, listener }: Source,
  mask: Mask,
  extent: Extent,
): Task<Float64Array> {
  let values = yield* evaluate(expression, table, host, listener);
  if (kind === "probability") values = asCondition(values, expression, table, mask);
  if (about) values = squaredDeviations(values, about.min);
  const faulty = widen(extent, values, mask);
  if (faulty >= 0) throw unusable(expression, table, faulty, values[faulty]);
  if (!mask?.includes(0)) return values;
  if (kind === "sum") widen(extent, Float64Array.of(0), undefined);
  return masked(values, mask, kind === "sum" ? 0 : NaN);
}

function squaredDeviations(values: Float64Array, mean: number): Float64Array {
  const squares = new Float64Array(values.length);
  for (let row = 0; row < values.length; row++) squares[row] = (values[row] - mean) * (values[row] - mean);
  return squares;
}

function masked(values: Float64Array, mask: Float64Array, outside: number): Float64Array {
  const kept = new Float64Array(values.length);
  for (let row = 0; row < values.length; row++) kept[row] = mask[row] > 0 ? values[row] : outside;
  return kept;
}

/** Returns the first row that counts and is not finite, or -1. */
function widen(extent: Extent, values: Float64Array, mask: Mask): number {
  let { min, max } = extent;
  for (let row = nextOutside(values, 0, min, max); row < values.length; row = nextOutside(values, row + 1, min, max)) {
    if (mask !== undefined && mask[row] === 0) continue;
    if (!Number.isFinite(values[row])) return row;
    min = Math.min(min, values[row]);
    max = Math.max(max, values[row]);
  }
  extent.min = min;
  extent.max = max;
  return -1;
}

function nextOutside(values: Float64Array, from: number, min: number, max: number): number {
  const { length } = values;
  // Most values are strictly inside, which one comparison proves, since rounding keeps differences in their order.
  const middle = min / 2 + max / 2;
  const radius = Math.min(middle - min, max - middle);
  let row = from;
  for (; row + 4 <= length; row += 4) {
    if (!(Math.abs(values[row] - middle) < radius && Math.abs(values[row + 1] - middle) < radius)) break;
    if (!(Math.abs(values[row + 2] - middle) < radius && Math.abs(values[row + 3] - middle) < radius)) break;
  }
  while (row < length && values[row] >= min && values[row] <= max) row++;
  return row;
}

export function maskOf({ given }: Statement, conditions: Float64Array[], prior: Mask): Mask {
  return given ? conditions[given.index] : prior;
}
