import { count, quote } from "../../shared/phrases.ts";
import { invalid, type Refusal } from "../../shared/refusal.ts";
import { tidy } from "../../shared/table/names.ts";
import type { DecimalMark } from "../../shared/table/spelling.ts";
import type { Column, Table } from "../../shared/table/table.ts";
import type { Host } from "../../shared/work/host.ts";
import type { Cells } from "./cells.ts";
import { TypedColumn } from "./column.ts";
import type { Remembered } from "./remembered.ts";
import type { Verdicts } from "./verdicts.ts";

/** How a file was written, so that the answer can be written the same way. */
export interface Dialect {
  /** Absent for a file of one column. */
  delimiter?: string;
  newline: string;
  /** Whether a spreadsheet that saved it needs a byte-order mark to open UTF-8. */
  byteOrderMark: boolean;
}

/** A table as it came. Its fields are all its columns, also those with no name. */
export interface Source {
  path: string;
  rows: number;
  heading: Heading;
  verdicts: Verdicts;
  dialect: Dialect;
  host: Host;
  remembered: Remembered;
  /** The decimal mark for new numbers. */
  decimal(): DecimalMark;
  cells(field: number): Cells;
  rowName(row: number): string;
}

export interface Heading {
  /** The header of each field, as it came. */
  headers: readonly string[];
  /** The columns that a request can use, and the field of each. */
  names: string[];
  fields: number[];
}

/** A first field with no name is an index, and an empty one with no name is padding: neither is a column. */
export function headingOf(headers: readonly string[], isFilled: (field: number) => boolean): Heading {
  const names = headers.map(tidy);
  const fields = [...names.keys()].filter((field) => names[field] !== "" || (field > 0 && isFilled(field)));
  return { headers, fields, names: fields.map((field) => names[field] || `column ${field + 1}`) };
}

export function rowName(row: number): string {
  return `row ${count(row + 1)}`;
}

export function noRows(path: string): Refusal {
  return invalid(path, `The table in ${path} is empty: it has no rows of data. Send at least one.`);
}

function repeatedIn(names: readonly string[]): Set<string> {
  const seen = new Set<string>();
  return new Set(names.filter((name) => seen.has(name) || !seen.add(name)));
}

/** A table that also knows its cells as they came. */
export class SourceTable implements Table {
  readonly path: string;
  readonly rows: number;
  readonly names: readonly string[];
  readonly source: Source;
  private readonly columns: Column[] = [];
  private repeatedNames: Set<string> | undefined;

  constructor(source: Source) {
    this.path = source.path;
    this.rows = source.rows;
    this.names = source.heading.names;
    this.source = source;
  }

  column(index: number): Column {
    this.columns[index] ??= this.openColumn(index);
    return this.columns[index];
  }

  rowName(row: number): string {
    return this.source.rowName(row);
  }

  private openColumn(index: number): Column {
    const name = this.names[index];
    this.repeatedNames ??= repeatedIn(this.names);
    if (this.repeatedNames.has(name)) {
      throw invalid(
        this.path,
        `In ${this.path}, more than one column is named ${quote(name)}. Give each its own name.`,
      );
    }
    return new TypedColumn(this.source, this.source.heading.fields[index], name);
  }
}
