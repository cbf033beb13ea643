// Reads CSV into blocks, a stretch at a time. A request's file is one stretch, and a job's is many.
import Papa from "papaparse";
import { count } from "../../../shared/phrases.ts";
import { invalid, type Refusal } from "../../../shared/refusal.ts";
import type { DecimalMark } from "../../../shared/table/spelling.ts";
import type { Host } from "../../../shared/work/host.ts";
import { checkLimit } from "../../../shared/work/limits.ts";
import type { Task } from "../../../shared/work/task.ts";
import type { CsvOptions } from "../../contracts/table.ts";
import { type Dialect, type Heading, headingOf, noRows } from "../source-table.ts";
import { type Block, pack, sizeOf } from "./block.ts";
import { type Characters, charactersOfBytes, charactersOfText, encodingOf } from "./decode.ts";
import { findHeader, linesNeeded } from "./header.ts";
import { refuseOtherFormats } from "./other-formats.ts";
import { brokenQuote, fitted, holdsData, type Layout, linesIn, split } from "./rows.ts";
import { type Ending, refuseTotals, startsWithTotal } from "./totals.ts";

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

/** Small enough that the strings split from a piece die young, and that a block's places fit 16 bits. */
const PIECE = 32_768;
/** In characters. It bounds what is split at once, whatever the file holds. */
const LONGEST_ROW = 1_000_000;
const WORK_PER_CELL = 60;
const WORK_PER_CHARACTER = 3;

export function startReading(path: string, options: CsvOptions): Reading {
  if (options.delimiter && Papa.BAD_DELIMITERS.includes(options.delimiter)) {
    throw invalid("csv.delimiter", 'csv.delimiter cannot be a quote or a line end. Try ",", ";" or a tab.');
  }
  return { path, options, encoding: options.encoding, pending: "", line: 1, rows: 0, emptyFields: [] };
}

/** Reads the whole lines of a stretch, and claims its blocks' memory. The next stretch starts at `used`. */
export function* readStretch(
  reading: Reading,
  stretch: string | Uint8Array,
  isLast: boolean,
  host: Host,
): Task<{ blocks: Block[]; used: number }> {
  const characters = charactersOf(reading, stretch);
  const blocks: Block[] = [];
  let used = 0;
  for (let atEnd = false; !atEnd; ) {
    // A long unfinished row is split again with each piece, so the pieces grow with it.
    const reach = Math.min(Math.max(PIECE, reading.pending.length), isLast ? Infinity : characters.length >> 1);
    const end = characters.lineEnd(used + reach) ?? (isLast ? characters.length : undefined);
    if (end === undefined && used > 0) break;
    if (end === undefined || end - used > reach + 3 * LONGEST_ROW) throw rowTooLong(reading);
    atEnd = isLast && end === characters.length;
    addText(reading, characters.text(used, end), atEnd);
    used = end;
    const work = reading.pending.length * WORK_PER_CHARACTER;
    if (!reading.layout) takeHeader(reading, atEnd, host);
    const block = reading.layout && takeRows(reading, reading.layout, host);
    if (reading.pending.length > LONGEST_ROW) throw rowTooLong(reading);
    yield* host.spend(work + (block?.starts.length ?? 0) * WORK_PER_CELL);
    if (!block) continue;
    yield* host.claim(sizeOf(block), "the table");
    blocks.push(block);
  }
  return { blocks, used };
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
      delimiter: layout.delimiter,
      newline: dialect.newline,
      byteOrderMark: dialect.byteOrderMark || !/^utf-?8$/i.test(reading.encoding ?? "utf-8"),
    },
    decimal: options.decimal,
  };
}

function charactersOf(reading: Reading, stretch: string | Uint8Array): Characters {
  if (!reading.dialect) refuseOtherFormats(stretch, reading.path);
  if (typeof stretch === "string") return charactersOfText(stretch);
  reading.encoding ??= encodingOf(stretch, reading.path);
  return charactersOfBytes(stretch, reading.encoding ?? "utf-8", reading.path);
}

/** From here on every line ends with a line feed, the last one too. */
function addText(reading: Reading, piece: string, atEnd: boolean): void {
  const byteOrderMark = !reading.dialect && piece.startsWith(Papa.BYTE_ORDER_MARK);
  reading.dialect ??= { newline: /^[^\n]*\r\n/.test(piece) ? "\r\n" : "\n", byteOrderMark };
  const text = byteOrderMark ? piece.slice(1) : piece;
  reading.pending += text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
  if (atEnd && !reading.pending.endsWith("\n")) reading.pending += "\n";
}

/** Does nothing until enough lines have come to judge by. */
function takeHeader(reading: Reading, atEnd: boolean, host: Host): void {
  const { path, options, pending } = reading;
  const needed = linesNeeded(options);
  const lines = pending.split("\n", Math.min(needed, LONGEST_ROW));
  if (lines.length < needed && !atEnd && pending.length <= LONGEST_ROW) return;
  const header = findHeader(lines, options);
  if (!header) throw noRows(path);
  const { skippedLines, delimiter, rowNames } = header;
  const start = lines.slice(0, skippedLines).reduce((length, line) => length + line.length + 1, 0);
  const { rows, used, brokenRow } = split(pending.slice(start), delimiter, 1);
  if (rows.length === 0 || brokenRow === 0) throw brokenQuote(path, skippedLines + 1);
  const headers = rowNames ? ["", ...rows[0]] : rows[0];
  checkLimit(host.limits, "columns", headers.length, "columns", path);
  reading.layout = { path, delimiter, headers };
  reading.emptyFields = [...headers.keys()].filter((field) => headers[field].trim() === "");
  reading.pending = pending.slice(start + used);
  reading.line = skippedLines + 1 + linesIn(rows[0]);
}

/** Takes the finished rows from the pending text. */
function takeRows(reading: Reading, layout: Layout, host: Host): Block | undefined {
  const { rows: found, used, brokenRow } = split(reading.pending, layout.delimiter);
  const source = reading.pending.slice(0, used);
  const hasQuotes = source.includes('"');
  const width = layout.headers.length;
  const rows: string[][] = [];
  const lines: number[] = [];
  let totals = reading.ending?.totals ?? 0;
  let untouched = true;
  for (let index = 0; index < found.length; index++) {
    const row = found[index];
    if (index === brokenRow) throw brokenQuote(layout.path, reading.line);
    if (holdsData(row, layout.headers)) {
      checkLimit(host.limits, "cells", (reading.rows + rows.length + 1) * width, "cells or more", layout.path);
      rows.push(fitted(row, reading.line, layout));
      lines.push(reading.line);
      if (startsWithTotal(row)) totals++;
    }
    untouched &&= row === rows[index];
    reading.line += hasQuotes ? linesIn(row) : 1;
  }
  reading.pending = reading.pending.slice(used);
  if (rows.length === 0) return undefined;

  const last = rows.length - 1;
  const firstRow = reading.rows;
  reading.rows += rows.length;
  reading.ending = { row: rows[last], line: lines[last], totals };
  reading.emptyFields = reading.emptyFields.filter((field) => rows.every((row) => row[field].trim() === ""));
  return {
    ...pack(rows, width, untouched ? source : undefined),
    rows: rows.length,
    width,
    firstRow,
    lines: lines[last] - lines[0] === last ? lines[0] : Uint32Array.from(lines),
  };
}

function rowTooLong({ path, line }: Reading): Refusal {
  const fault = `a row from line ${count(line)} on is longer than ${count(LONGEST_ROW)} characters`;
  return invalid(path, `In ${path}, ${fault}. Look for a quote that is not closed, or shorten the row.`);
}
