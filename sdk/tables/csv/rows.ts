// Text to rows. Papa Parse splits it; here each row is held to the header.
import Papa from "papaparse";
import { count, plural, quote } from "../../../shared/phrases.ts";
import { invalid, type Refusal } from "../../../shared/refusal.ts";
import { startsWithTotal } from "./totals.ts";

export interface Layout {
  path: string;
  delimiter?: string;
  headers: string[];
}

export interface Split {
  rows: string[][];
  /** The length of the text that they took. The rest is a row whose quoted cell has not ended yet. */
  used: number;
  /** The first row with a quote that swallows what follows it. */
  brokenRow?: number;
}

/** Splits a file of one column only at its line ends. */
const NO_DELIMITER = Papa.UNIT_SEP;

/** How DOS ends a file, and how a table ends that was copied from Markdown. */
const END_MARKS = ["\x1a", "```"];
const BACKTICK = 96;

/** Splits text that ends with a line end. With `preview`, only that many rows. */
export function split(text: string, delimiter: string = NO_DELIMITER, preview = 0): Split {
  const parser = new Papa.Parser({ delimiter, newline: "\n", fastMode: false, preview });
  const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(text, 0, true);
  // A stray quote inside a quoted cell does no harm while the cell stays on its line.
  const suspects = [...new Set(errors.map(({ row }) => row as number))];
  const brokenRow = suspects.find((row) => data[row]?.some((cell) => cell.includes("\n")));
  return { rows: data, used: meta.cursor, brokenRow };
}

export interface DataRows {
  rows: string[][];
  /** The line of the file on which each starts. */
  lines: number[];
  nextLine: number;
  /** Those of the empty rows too. */
  cellsSplit: number;
  /** By rows that are shorter than the header. */
  cellsLeftOut: number;
  /** Rows that start with a word for a total. */
  totals: number;
}

/** Passes over the empty rows, and holds the others to the header. All that is asked of every row is in this one loop. */
export function dataRows(found: Split, layout: Layout, firstLine: number, hasQuotes: boolean): DataRows {
  const width = layout.headers.length;
  const data: DataRows = { rows: [], lines: [], nextLine: firstLine, cellsSplit: 0, cellsLeftOut: 0, totals: 0 };
  for (let index = 0, count = found.brokenRow ?? found.rows.length; index < count; index++) {
    const row = found.rows[index];
    if (holdsData(row)) {
      if (row.length !== width) {
        checkWidth(row, data.nextLine, layout);
        data.cellsLeftOut += Math.max(0, width - row.length);
      }
      if (startsWithTotal(row)) data.totals++;
      data.rows.push(row);
      data.lines.push(data.nextLine);
    }
    data.cellsSplit += row.length;
    data.nextLine += hasQuotes ? linesIn(row) : 1;
  }
  if (found.brokenRow !== undefined) throw brokenQuote(layout.path, data.nextLine);
  return data;
}

export function linesIn(row: string[]): number {
  let lines = 1;
  for (const cell of row) for (let at = cell.indexOf("\n"); at >= 0; at = cell.indexOf("\n", at + 1)) lines++;
  return lines;
}

function isBlank(cell: string): boolean {
  return cell.trim() === "" || END_MARKS.includes(cell);
}

function holdsData(row: string[]): boolean {
  // A first character from "!" to "~" settles it for most rows.
  const first = row[0].charCodeAt(0);
  return (first > 32 && first < 127 && first !== BACKTICK) || !row.every(isBlank);
}

/** Refuses a row that has not the header's width. Empty cells at its end may be left out or added. */
function checkWidth(row: string[], line: number, { path, headers, delimiter }: Layout): void {
  const width = headers.length;
  // Where the delimiter has a space, a row may be short because a space was forgotten.
  const mayBeShort = row.length > 1 && delimiter?.length === 1;
  if (row.length < width ? mayBeShort : row.slice(width).every(isBlank)) return;
  const advice =
    row.length > width
      ? `Put quotes round a cell that holds ${quote(delimiter ?? NO_DELIMITER)}, or set csv.delimiter or csv.headerRow`
      : "If it is a note and not data, remove it; else give it all its cells, or set csv.delimiter";
  const fault = `has ${plural(row.length, "cell")} where the header has ${count(width)}`;
  throw invalid(path, `In ${path}, line ${count(line)}, which starts ${quote(row[0])}, ${fault}. ${advice}.`);
}

export function brokenQuote(path: string, line: number): Refusal {
  const advice = 'End the cell with a quote, and write a quote inside it twice ("").';
  return invalid(path, `In ${path}, a quote that opens a cell on line ${count(line)} is not closed. ${advice}`);
}
