// Where the reading of a file stands, from its start to its end.
import Papa from "papaparse";
import { invalid } from "../../../shared/refusal.ts";
import type { DecimalMark } from "../../../shared/table/spelling.ts";
import type { CsvOptions } from "../../contracts/table.ts";
import { type Dialect, type Heading, headingOf, noRows } from "../source-table.ts";
import { brokenQuote, type Layout } from "./rows.ts";
import { type Ending, refuseTotals } from "./totals.ts";

/** All that is remembered between two stretches, as plain data. */
export interface Reading {
  path: string;
  options: CsvOptions;
  encoding?: string;
  dialect?: Dialect;
  layout?: Layout;
  /** Text that is not yet part of a row, and the line on which it starts. */
  pending: string;
  line: number;
  rows: number;
  /** The fields with no name that have had only empty cells. */
  emptyFields: number[];
  ending?: Ending;
}

/** What holds for all the blocks of a file. */
export interface CsvFile {
  path: string;
  rows: number;
  heading: Heading;
  dialect: Dialect;
  decimal?: DecimalMark;
}

export function startReading(path: string, options: CsvOptions): Reading {
  if (options.delimiter && Papa.BAD_DELIMITERS.includes(options.delimiter)) {
    throw invalid("csv.delimiter", 'csv.delimiter cannot be a quote or a line end. Try ",", ";" or a tab.');
  }
  return { path, options, encoding: options.encoding, pending: "", line: 1, rows: 0, emptyFields: [] };
}

export function finishReading({ path, options, layout, dialect, ending, ...reading }: Reading): CsvFile {
  if (reading.pending !== "") throw brokenQuote(path, reading.line);
  if (!layout || !dialect || !ending) throw noRows(path);
  if (reading.rows > 1) refuseTotals(ending, path);
  const emptyFields = new Set(reading.emptyFields);
  return {
    path,
    rows: reading.rows,
    heading: headingOf(layout.headers, (field) => !emptyFields.has(field)),
    dialect: {
      delimiter: layout.delimiter?.[0],
      newline: dialect.newline,
      byteOrderMark: dialect.byteOrderMark || !/^utf-?8$/i.test(reading.encoding ?? "utf-8"),
    },
    decimal: options.decimal,
  };
}
