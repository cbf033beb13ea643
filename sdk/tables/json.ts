// Tables that come as an array of rows or an object of columns.
import { plural, quote } from "../../shared/phrases.ts";
import { invalid } from "../../shared/refusal.ts";
import type { DecimalMark } from "../../shared/table/spelling.ts";
import type { Host } from "../../shared/work/host.ts";
import { checkLimit } from "../../shared/work/limits.ts";
import type { Task } from "../../shared/work/task.ts";
import { firstOf } from "../client/arrays.ts";
import { isList, isRecord } from "../contracts/parts.ts";
import { cellText } from "./cell.ts";
import { roomToRemember } from "./remembered.ts";
import { headingOf, noRows, rowName, SourceTable } from "./source-table.ts";
import { ValueCells } from "./value-cells.ts";
import { mostStrays, Verdicts } from "./verdicts.ts";

type Row = Record<string, unknown>;

interface Values {
  rows: number;
  keys: string[];
  column(key: string): ArrayLike<unknown>;
}

const WORK_PER_CELL = 20;
const ROWS_BETWEEN_SPENDS = 4096;
const BYTES_PER_REFERENCE = 8;

export function* readJson(
  input: readonly unknown[] | Row,
  path: string,
  decimal: DecimalMark | undefined,
  host: Host,
): Task<SourceTable> {
  const { rows, keys, column } = Array.isArray(input)
    ? yield* fromRows(input, path, host)
    : fromColumns(input as Row, path, host);
  if (rows === 0) throw noRows(path);

  const opened: ValueCells[] = [];
  const cells = (field: number): ValueCells => {
    opened[field] ??= new ValueCells(column(keys[field]));
    return opened[field];
  };
  return new SourceTable({
    path,
    rows,
    heading: headingOf(keys, (field) => Array.from(column(keys[field])).some((cell) => cellText(cell) !== "")),
    verdicts: new Verdicts(keys.length, (field) => cells(field).tally(mostStrays(rows)), { decimal }),
    dialect: { newline: "\n", byteOrderMark: false },
    decimal: () => decimal ?? ".",
    host,
    remembered: yield* roomToRemember(rows * keys.length, host),
    cells,
    rowName,
  });
}

function checkSize(rows: number, columns: number, path: string, host: Host): void {
  checkLimit(host.limits, "columns", columns, "columns", path);
  checkLimit(host.limits, "cells", rows * columns, "cells", path);
}

function fromColumns(columns: Row, path: string, host: Host): Values {
  const keys = Object.keys(columns);
  const column = (key: string): ArrayLike<unknown> => {
    const values = columns[key];
    if (isList(values)) return values;
    const advice = "A table is an object of equally long arrays, or an array of rows: put one row in [ ].";
    throw invalid(`${path}.${key.slice(0, 60)}`, `In ${path}, column ${quote(key)} is not an array. ${advice}`);
  };
  const rows = keys.length > 0 ? column(keys[0]).length : 0;
  checkSize(rows, keys.length, path, host);
  if (rows > 0 && keys.every((key) => isRecord(firstOf(column(key))) || isList(firstOf(column(key))))) {
    const advice = "If that array is the table's rows, send it by itself.";
    throw invalid(
      `${path}.${keys[0].slice(0, 60)}`,
      `In ${path}, column ${quote(keys[0])} holds objects or arrays, not cells. ${advice}`,
    );
  }
  const uneven = keys.find((key) => column(key).length !== rows);
  if (uneven === undefined) return { rows, keys, column };
  throw invalid(
    `${path}.${uneven.slice(0, 60)}`,
    `In ${path}, column ${quote(uneven)} has ${plural(column(uneven).length, "value")} and column ${quote(keys[0])} ` +
      `has ${plural(rows, "value")}. Make them equally long, with null where a value is missing.`,
  );
}

function* fromRows(rows: readonly unknown[], path: string, host: Host): Task<Values> {
  const keys = new Set<string>();
  for (let first = 0; first < rows.length; first += ROWS_BETWEEN_SPENDS) {
    const end = Math.min(rows.length, first + ROWS_BETWEEN_SPENDS);
    let previous: string[] = [];
    for (let row = first; row < end; row++) {
      const own = Object.keys(asRow(rows[row], row, path));
      if (own.every((key, index) => key === previous[index])) continue;
      checkSize(rows.length, own.length, path, host);
      for (const key of own) keys.add(key);
      checkSize(rows.length, keys.size, path, host);
      previous = own;
    }
    yield* host.spend((end - first) * keys.size * WORK_PER_CELL);
  }
  yield* host.claim(rows.length * keys.size * BYTES_PER_REFERENCE, "the table");
  return { rows: rows.length, keys: [...keys], column: (key) => pluck(rows as Row[], key) };
}

function asRow(value: unknown, row: number, path: string): Row {
  if (isRecord(value)) return value;
  const advice = 'Write each row as { "column": value }, or send an object of columns, or CSV.';
  throw invalid(`${path}.${row}`, `In ${path}, ${rowName(row)} is not an object. ${advice}`);
}

function pluck(rows: Row[], key: string): unknown[] {
  // A row without "constructor" or "__proto__" would still inherit one.
  if (key in Object.prototype) return rows.map((row) => (Object.hasOwn(row, key) ? row[key] : undefined));
  return rows.map((row) => row[key]);
}
