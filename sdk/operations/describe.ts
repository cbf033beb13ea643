import type * as z from "zod";
import { Refusal } from "../../shared/refusal.ts";
import type { Column } from "../../shared/table/table.ts";
import type { Host } from "../../shared/work/host.ts";
import type { Task } from "../../shared/work/task.ts";
import type { describeRequest } from "../contracts/description.ts";
import { readTable } from "../tables/read.ts";

export interface ColumnDescription {
  name: string;
  numeric: boolean;
  /** Cells that are missing. */
  missing: number;
  /** How many different values it has. */
  distinct: number;
  /** The commonest values, at most 100, commonest first. */
  levels: { level: string; rows: number }[];
  /** Its first value that is not missing. */
  example?: string;
  /** Of a numeric column that can be read. */
  numbers?: { mean: number; min: number; max: number };
  /** Why a request that uses this column would be refused. */
  fault?: string;
}

export interface TableDescription {
  rows: number;
  columns: ColumnDescription[];
}

const MOST_LEVELS = 100;
const WORK_PER_CELL = 100;

export function* describeTable({ data, csv }: z.output<typeof describeRequest>, host: Host): Task<TableDescription> {
  const table = yield* readTable(data, { path: "data", csv }, host);
  const columns: ColumnDescription[] = [];
  for (const [index, name] of table.names.entries()) {
    yield* host.spend(WORK_PER_CELL * table.rows);
    const description: ColumnDescription = { name, numeric: false, missing: 0, distinct: 0, levels: [] };
    try {
      const column = table.column(index);
      Object.assign(description, { numeric: column.numeric }, describeLevels(column));
      if (column.numeric) description.numbers = describeNumbers(column);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      description.fault = error.message;
    }
    columns.push(description);
  }
  return { rows: table.rows, columns };
}

function describeLevels(column: Column): Partial<ColumnDescription> {
  const { codes, names } = column.levels();
  const levels = names.map((level) => ({ level, rows: 0 }));
  let missing = 0;
  for (const code of codes) {
    if (code < 0) missing++;
    else levels[code].rows++;
  }
  levels.sort((a, b) => b.rows - a.rows);
  return { missing, distinct: names.length, levels: levels.slice(0, MOST_LEVELS), example: names[0] };
}

function describeNumbers(column: Column): ColumnDescription["numbers"] {
  const present = column.numbers().filter((value) => !Number.isNaN(value));
  if (present.length === 0) return undefined;
  return {
    mean: present.reduce((sum, value) => sum + value / present.length, 0),
    min: present.reduce((a, b) => Math.min(a, b)),
    max: present.reduce((a, b) => Math.max(a, b)),
  };
}
