// Finds the row that names the columns, below any titles and notes.
import Papa from "papaparse";
import { plural } from "../../../shared/phrases.ts";
import { invalid } from "../../../shared/refusal.ts";
import type { CsvOptions } from "../../contracts/table.ts";
import { MISSING, shapeOf, WORD } from "../tally.ts";

export interface Header {
  /** Lines above the header. */
  skippedLines: number;
  /** Absent for a file of one column, whose lines are its cells. */
  delimiter?: string;
  /** Whether each row starts with a name of its own, for which the header has no cell. R writes tables so. */
  rowNames: boolean;
}

interface Candidate {
  line: number;
  delimiter: string;
  cells: string[];
  below: string[][];
}

/** Lines in which the header is sought, and lines from a candidate on by which it is judged. */
const LINES_SEARCHED = 40;
const LINES_JUDGED = 24;
const EXCEL_HINT = /^"?sep=(.)"?\s*$/i;
const BLANK_LINE = /^[\s,;|"]*$/;

export function linesNeeded({ headerRow }: CsvOptions): number {
  return (headerRow ?? LINES_SEARCHED) + LINES_JUDGED;
}

/** `lines` are the first of the file. There is no header where all of them are blank. */
export function findHeader(lines: string[], options: CsvOptions): Header | undefined {
  const hint = EXCEL_HINT.exec(lines[0])?.[1];
  const delimiter = options.delimiter ?? hint;
  const starts = options.headerRow
    ? [givenLine(lines, options.headerRow)]
    : [...lines.slice(0, LINES_SEARCHED).keys()].slice(hint ? 1 : 0).filter((line) => !BLANK_LINE.test(lines[line]));
  let first: Candidate | undefined;
  for (const line of starts) {
    const candidate = candidateAt(lines, line, delimiter);
    if (namesItsColumns(candidate, !first) && !isTitle(candidate, lines)) return headerOf(candidate, lines);
    first ??= candidate;
  }
  if (!first) return undefined;
  return first.cells.length > 1 || delimiter ? headerOf(first, lines) : { skippedLines: first.line, rowNames: false };
}

function givenLine(lines: string[], headerRow: number): number {
  if (!BLANK_LINE.test(lines[headerRow - 1] ?? "")) return headerRow - 1;
  const fault = headerRow > lines.length ? `only ${plural(lines.length, "line")} could be read` : "that line is empty";
  throw invalid("csv.headerRow", `csv.headerRow is ${headerRow}, and ${fault}. Count the file's lines from 1.`);
}

function candidateAt(lines: string[], line: number, delimiter: string | undefined): Candidate {
  const sample = lines.slice(line, line + LINES_JUDGED).join("\n");
  const { data, meta } = Papa.parse<string[]>(sample, { delimiter, newline: "\n", skipEmptyLines: "greedy" });
  return { line, delimiter: meta.delimiter, cells: data[0] ?? [], below: data.slice(1) };
}

function isFilled(cell: string | undefined): boolean {
  return cell !== undefined && cell.trim() !== "";
}

function isNumber(cell: string | undefined): boolean {
  const shape = shapeOf(cell);
  return shape !== WORD && shape !== MISSING;
}

function holdsForMost(rows: string[][], test: (row: string[]) => boolean): boolean {
  return 2 * rows.filter(test).length > rows.length;
}

/** A header has two names or more, and one for nearly every column in use. A title or a row of groups has not. */
function namesItsColumns({ cells, below }: Candidate, isFirst: boolean): boolean {
  const named = cells.filter(isFilled).length;
  if (named < 2 || !holdsForMost(below, (row) => row.length > 1)) return false;
  // Years may name columns, but a row of data must not pass for a header further down.
  if (!isFirst && cells.some((cell) => isNumber(cell) && !/^\s*(?:19|20)\d\d\s*$/.test(cell))) return false;
  const width = Math.max(...below.map((row) => row.length));
  let unnamed = 0;
  for (let field = 1; field < width; field++) {
    if (!isFilled(cells[field]) && holdsForMost(below, (row) => isFilled(row[field]))) unnamed++;
  }
  return 2 * unnamed < named;
}

/** Notes as wide as the table give themselves away by a blank line, and then words that stand above numbers. */
function isTitle({ line, delimiter }: Candidate, lines: string[]): boolean {
  const gap = lines.findIndex((text, index) => index > line && BLANK_LINE.test(text));
  if (gap < 0 || gap >= LINES_SEARCHED) return false;
  const { cells, below } = candidateAt(lines, gap, delimiter);
  const isAboveNumbers = (field: number): boolean => below.length > 1 && below.every((row) => isNumber(row[field]));
  const above = candidateAt(lines.slice(0, gap), line, delimiter).below;
  return (
    cells.every((cell) => shapeOf(cell) === WORD) &&
    cells.some((_, field) => isAboveNumbers(field) && !holdsForMost(above, (row) => isNumber(row[field])))
  );
}

function headerOf({ line, delimiter, cells, below }: Candidate, lines: string[]): Header {
  const oneWider = holdsForMost(below, (row) => row.length === cells.length + 1 && isFilled(row.at(-1)));
  const rowNames = oneWider && lines[line].startsWith('"') && /^"\d+"/.test(lines[line + 1]);
  return { skippedLines: line, delimiter, rowNames };
}
