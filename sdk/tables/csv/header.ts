// Finds the row that names the columns, below any titles and notes.
import Papa from "papaparse";
import { MISSING, WORD } from "../../../shared/kernels/assembly/shapes.ts";
import { plural } from "../../../shared/phrases.ts";
import { invalid } from "../../../shared/refusal.ts";
import type { Host } from "../../../shared/work/host.ts";
import type { Task } from "../../../shared/work/task.ts";
import type { CsvOptions } from "../../contracts/table.ts";
import { shapeOf } from "../tally.ts";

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
  /** Of the text that was split. */
  length: number;
}

/** Lines in which the header is sought, and lines from a candidate on by which it is judged. */
const LINES_SEARCHED = 100;
const LINES_JUDGED = 24;
/** Fewer lines serve where they are long. */
const CHARACTERS_JUDGED = 20_000;
/** Between two that fit equally well, the comma is the likelier to be part of a cell. */
const DELIMITERS = ["\t", ";", "|", ","];
const WORK_PER_CHARACTER = 60;
const EXCEL_HINT = /^"?sep=(.)"?\s*$/i;
const YEAR = /^\s*(?:19|20)\d\d\s*$/;
const BLANK_LINE = /^(?:[\s,;|"]*|```\w*)$/;

export function linesNeeded({ headerRow }: CsvOptions): number {
  return (headerRow ?? LINES_SEARCHED) + LINES_JUDGED;
}

/** `lines` are the first of the file. There is no header where all of them are blank. */
export function* findHeader(lines: string[], options: CsvOptions, host: Host): Task<Header | undefined> {
  const hint = EXCEL_HINT.exec(lines[0])?.[1];
  const delimiter = options.delimiter ?? hint;
  const starts = options.headerRow
    ? [givenLine(lines, options.headerRow)]
    : [...lines.slice(0, LINES_SEARCHED).keys()].slice(hint ? 1 : 0).filter((line) => !BLANK_LINE.test(lines[line]));
  let first: Candidate | undefined;
  for (const line of starts) {
    if (first && !(delimiter ? [delimiter] : DELIMITERS).some((mark) => lines[line].includes(mark))) continue;
    const candidate = candidateAt(lines, line, delimiter);
    yield* host.spend(candidate.length * WORK_PER_CHARACTER);
    const fits = namesItsColumns(candidate) && (line === starts[0] || outranks(candidate, first, lines));
    if ((fits || !first) && !options.headerRow && isTitle(candidate, lines)) continue;
    if (fits) return headerOf(candidate, lines);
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
  const judged = Math.min(LINES_JUDGED, 2 + Math.ceil(CHARACTERS_JUDGED / (lines[line + 1]?.length || 1)));
  // A sample that stopped inside a quoted cell would seem to end with a short row.
  const wholeLines = outsideQuotes(lines.slice(line, line + judged)).lastIndexOf(true) + 1 || 1;
  const sample = lines.slice(line, line + wholeLines).join("\n");
  const { data, meta } = Papa.parse<string[]>(sample, {
    delimiter,
    delimitersToGuess: DELIMITERS,
    newline: "\n",
    skipEmptyLines: "greedy",
  });
  return { line, delimiter: meta.delimiter, cells: data[0] ?? [], below: data.slice(1), length: sample.length };
}

/** For each line, whether it ends outside quotes. */
function outsideQuotes(lines: string[]): boolean[] {
  let quotes = 0;
  return lines.map((line) => {
    quotes += line.length - line.replaceAll('"', "").length;
    return quotes % 2 === 0;
  });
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

function namesIn({ cells }: Candidate): number {
  return cells.filter(isFilled).length;
}

/** A row of data must not pass for a header further down: it has numbers other than years, or names nothing more. */
function outranks(candidate: Candidate, first: Candidate | undefined, lines: string[]): boolean {
  if (candidate.below.length === 0 || candidate.cells.some((cell) => isNumber(cell) && !YEAR.test(cell))) return false;
  if (!first) return true;
  if (first.cells.length > 1) return first.delimiter !== candidate.delimiter || namesIn(candidate) > namesIn(first);
  // A file of one column may end with a few cells that hold a delimiter. Notes are fewer, or are set apart.
  const above = lines.slice(first.line, candidate.line);
  return above.length <= candidate.below.length || above.some((line) => BLANK_LINE.test(line) || line.startsWith("#"));
}

/** A header names a second column, and nearly every column in use. A title or a row of groups does not. */
function namesItsColumns(candidate: Candidate): boolean {
  const { cells, below } = candidate;
  if (!cells.slice(1).some(isFilled) || (below.length > 0 && !holdsForMost(below, (row) => row.length > 1)))
    return false;
  const width = Math.max(...below.map((row) => row.length));
  let unnamed = 0;
  for (let field = 1; field < width; field++) {
    if (!isFilled(cells[field]) && holdsForMost(below, (row) => isFilled(row[field]))) unnamed++;
  }
  return 2 * unnamed < namesIn(candidate);
}

/** Notes as wide as the table give themselves away by a blank line, and then words that stand above numbers. */
function isTitle({ line, delimiter, cells: notes }: Candidate, lines: string[]): boolean {
  const gap = lines.findIndex((text, index) => index > line && BLANK_LINE.test(text));
  const next = lines.findIndex((text, index) => index > gap && !BLANK_LINE.test(text));
  if (gap < 0 || next < 0 || next >= LINES_SEARCHED || !outsideQuotes(lines.slice(line, next)).at(-1)) return false;
  const { cells, below } = candidateAt(lines, next, delimiter);
  const isAboveNumbers = (field: number): boolean => below.length > 1 && below.every((row) => isNumber(row[field]));
  const above = candidateAt(lines.slice(0, gap), line, delimiter).below;
  return (
    cells.length >= notes.filter(isFilled).length &&
    cells.every((cell) => shapeOf(cell) === WORD) &&
    cells.some((_, field) => isAboveNumbers(field) && !holdsForMost(above, (row) => isNumber(row[field])))
  );
}

function headerOf({ line, delimiter, cells, below }: Candidate, lines: string[]): Header {
  const oneWider = holdsForMost(below, (row) => row.length === cells.length + 1 && isFilled(row.at(-1)));
  const rowNames = oneWider && lines[line].startsWith('"') && /^"\d+"/.test(lines[line + 1]);
  // A quote opens a cell only right after the delimiter, so a space before it has to be part of that.
  const spaced =
    cells.slice(1).every((cell) => cell.startsWith(" ")) &&
    [cells, ...below].flat().some((cell) => cell.startsWith(' "'));
  return { skippedLines: line, delimiter: spaced ? `${delimiter} ` : delimiter, rowNames };
}
