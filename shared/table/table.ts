import { ready, type Task } from "../work/task.ts";

export interface Levels {
  /** For each row, an index into `names`, or -1 where the cell is missing. */
  codes: Int32Array;
  /** Trimmed, in composed Unicode form, in order of first appearance in this table. */
  names: string[];
}

/**
 * One column, read on demand in the way that its user needs. In a large table each call reads it again, so that
 * no second copy is held. What it returns is shared: never change it.
 */
export interface Column {
  readonly name: string;
  /** Whether (nearly) all cells that are present are numbers. Every part of a dataset gives the same answer. */
  readonly numeric: boolean;
  /** Finite numbers, and NaN where missing. Any other cell is refused, with its row. */
  numbers(): Float64Array;
  /**
   * `NA`, `?` and their like are missing where `marksAreMissing`, which is `numeric` by default. Where it is false, every
   * cell is a level as it was written, whatever the other rows hold.
   */
  levels(marksAreMissing?: boolean): Levels;
  /** The cells as text, and "" where missing. */
  texts(): readonly string[];
}

export interface Table {
  /** The key of the request that it came from, for the paths of issues. */
  readonly path: string;
  readonly rows: number;
  readonly names: readonly string[];
  column(index: number): Column;
  /** Where the user finds a row, for messages: "row 12". Counts through the whole dataset. */
  rowName(row: number): string;
}

/** A table in parts: one part in a request, many in a job. */
export interface Dataset {
  readonly path: string;
  readonly rows: number;
  readonly names: readonly string[];
  readonly parts: number;
  part(index: number): Task<Table>;
}

export function datasetOf(table: Table): Dataset {
  return { path: table.path, rows: table.rows, names: table.names, parts: 1, part: () => ready(table) };
}
