// The rows of a table that can be learnt from: those with a label and a positive weight.
import { figure, quote } from "../phrases.ts";
import { invalid } from "../refusal.ts";
import type { Table } from "../table/table.ts";
import type { Roles } from "./roles.ts";

export interface Examples {
  /** Where each example is in the table. */
  rows: Int32Array;
  /** Indices into `labelNames`, which may also hold names that no example has. */
  labels: Int32Array;
  labelNames: string[];
  weights: Float64Array;
  unlabelled: number;
}

/** With its cell of the column that is being read. */
export const BYTES_PER_EXAMPLE = 24;

/** The examples' cells of a column: the column itself, where every row is an example. */
export function valuesOf(column: Float64Array, { rows }: Examples): Float64Array {
  const count = rows.length;
  if (count === column.length) return column;
  const values = new Float64Array(count);
  for (let i = 0; i < count; i++) values[i] = column[rows[i]];
  return values;
}

/** `balance` multiplies the weights of each class. */
export function examplesOf(table: Table, roles: Roles, balance?: Map<string, number>): Examples {
  const { codes, names } = table.column(roles.label).levels();
  const given = roles.weight === undefined ? undefined : table.column(roles.weight).numbers();
  const factors = Float64Array.from(names, (name) => balance?.get(name) ?? 1);
  const rows = new Int32Array(table.rows);
  const labels = new Int32Array(table.rows);
  const weights = new Float64Array(table.rows);
  let size = 0;
  let unlabelled = 0;
  for (let row = 0, count = table.rows; row < count; row++) {
    const weight = given ? given[row] : 1;
    if (codes[row] < 0) unlabelled++;
    else if (weight > 0) {
      rows[size] = row;
      labels[size] = codes[row];
      weights[size++] = weight * factors[codes[row]];
    } else if (weight !== 0) {
      const where = `The weight in column ${quote(table.names[roles.weight as number])}, ${table.rowName(row)},`;
      const fault = Number.isNaN(weight) ? "missing" : figure(weight);
      throw invalid(table.path, `${where} is ${fault}. Give every row a weight of 0 or more.`);
    }
  }
  return {
    rows: rows.subarray(0, size),
    labels: labels.subarray(0, size),
    labelNames: names,
    weights: weights.subarray(0, size),
    unlabelled,
  };
}
