import type { DecimalMark } from "../../shared/table/spelling.ts";

export interface Distinct {
  /** The different cells, in order of first appearance. */
  values: unknown[];
  /** Each row's index among them. */
  codes: Int32Array;
}

/** One column's cells as they came, with the loops that depend on how they are held. */
export interface Cells {
  at(row: number): unknown;
  /** Reads plain numbers itself, and asks `readOther` about every other cell. */
  numbers(decimal: DecimalMark | undefined, readOther: (cell: unknown, row: number) => number): Float64Array;
  /** Gives up once it has met more than `most` different cells. */
  distinct(most: number): Distinct | undefined;
}

/** A value's number among those seen, counted in order of first appearance. */
export function codeIn<Value>(known: Map<Value, number>, value: Value): number {
  const code = known.get(value);
  return code ?? known.set(value, known.size).size - 1;
}
