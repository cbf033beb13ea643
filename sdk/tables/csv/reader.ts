// Reads CSV into blocks, a stretch at a time. A request's file is one stretch, and a job's is many.
import Papa from "papaparse";
import { count } from "../../../shared/phrases.ts";
import { invalid, type Refusal } from "../../../shared/refusal.ts";
import type { Host } from "../../../shared/work/host.ts";
import { checkLimit } from "../../../shared/work/limits.ts";
import type { Task } from "../../../shared/work/task.ts";
import { noRows } from "../source-table.ts";
import { type Block, pack, packedSize } from "./block.ts";
import { type Characters, charactersOfBytes, charactersOfText, encodingOf, lateLineEnd } from "./decode.ts";
import { findHeader, linesNeeded } from "./header.ts";
import { refuseOtherFormats } from "./other-formats.ts";
import type { Reading } from "./reading.ts";
import { brokenQuote, dataRows, type Layout, linesIn, split } from "./rows.ts";

/** Small enough that the strings split from a piece die young, and that a block's places fit 16 bits. */
const LONGEST_PIECE = 32_768;
/** Each row is split into an array, and thousands of those at once would outlive a collection. */
const LINES_PER_PIECE = 1024;
/** In characters. It bounds what is split at once, whatever the file holds. */
const LONGEST_ROW = 1_000_000;
const MOST_BYTES_PER_CHARACTER = 3;
/** At worst each character ends a cell, in an array with room to grow. */
const BYTES_PER_CHARACTER_SPLIT = 12;
const WORK_PER_CELL = 25;
const WORK_PER_ROW = 60;
const WORK_PER_CHARACTER = 6;

/** Reads the whole lines of a stretch, and claims its blocks' memory. The next stretch starts at `used`. */
export function* readStretch(
  reading: Reading,
  stretch: string | Uint8Array,
  isLast: boolean,
  host: Host,
  enoughRows = Infinity,
): Task<{ blocks: Block[]; used: number }> {
  const characters = charactersOf(reading, stretch);
  const usable = isLast ? characters.length : lateLineEnd(characters);
  if (usable === 0) throw isLast ? noRows(reading.path) : rowTooLong(reading);
  const blocks: Block[] = [];
  const lastRow = reading.rows + enoughRows;
  let start = 0;
  for (let piece = LONGEST_PIECE / 8; start < usable && reading.rows < lastRow; ) {
    // A long unfinished row is split again with each piece, so the pieces grow with it.
    const reach = start + Math.max(piece, reading.pending.length);
    const end = Math.min(characters.lineEnd(reach) ?? usable, usable);
    if (end - reach > MOST_BYTES_PER_CHARACTER * LONGEST_ROW) throw rowTooLong(reading);
    const firstLine = reading.line;
    const atEnd = isLast && end === usable;
    addText(reading, characters.text(start, end), atEnd);
    const block = yield* takePending(reading, atEnd, host);
    if (block) blocks.push(block);
    piece = Math.min(LONGEST_PIECE, Math.ceil(((end - start) * LINES_PER_PIECE) / (reading.line - firstLine)));
    start = end;
  }
  return { blocks, used: start };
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

function* takePending(reading: Reading, atEnd: boolean, host: Host): Task<Block | undefined> {
  const splitting = reading.pending.length * BYTES_PER_CHARACTER_SPLIT;
  yield* host.claim(splitting, "splitting rows into cells");
  if (!reading.layout) yield* takeHeader(reading, atEnd, host);
  const block = reading.layout && (yield* takeRows(reading, reading.layout, host));
  host.release(splitting);
  if (reading.pending.length > LONGEST_ROW) throw rowTooLong(reading);
  return block;
}

/** Does nothing until enough lines have come to judge by. */
function* takeHeader(reading: Reading, atEnd: boolean, host: Host): Task<void> {
  const { path, options, pending } = reading;
  const needed = linesNeeded(options);
  const lines = pending.split("\n", Math.min(needed, LONGEST_ROW));
  if (lines.length < needed && !atEnd && pending.length <= LONGEST_ROW) return;
  const header = yield* findHeader(lines, options, host);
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
function* takeRows(reading: Reading, layout: Layout, host: Host): Task<Block | undefined> {
  yield* host.spend(reading.pending.length * WORK_PER_CHARACTER);
  const found = split(reading.pending, layout.delimiter);
  const source = reading.pending.slice(0, found.used);
  reading.pending = reading.pending.slice(found.used);
  const data = dataRows(found, layout, reading.line, source.includes('"'));
  const { rows, lines } = data;
  const width = layout.headers.length;
  reading.line = data.nextLine;
  checkLimit(host.limits, "cells", (reading.rows + rows.length) * width, "cells or more", layout.path);
  yield* host.spend(found.rows.length * WORK_PER_ROW + data.cellsSplit * WORK_PER_CELL);
  if (rows.length === 0) return undefined;

  const last = rows.length - 1;
  const consecutive = lines[last] - lines[0] === last;
  const unpacked = { rows, width, source, cellsLeftOut: data.cellsLeftOut };
  yield* host.claim(
    packedSize(unpacked) + (consecutive ? 0 : lines.length * Uint32Array.BYTES_PER_ELEMENT),
    "the table",
  );
  const firstRow = reading.rows;
  reading.rows += rows.length;
  reading.ending = { row: rows[last], line: lines[last], totals: (reading.ending?.totals ?? 0) + data.totals };
  reading.emptyFields = reading.emptyFields.filter((field) => rows.every((row) => !row[field]?.trim()));
  const { text, starts } = pack(unpacked);
  return { text, starts, rows: rows.length, width, firstRow, lines: consecutive ? lines[0] : Uint32Array.from(lines) };
}

function rowTooLong({ path, line }: Reading): Refusal {
  const fault = `a row from line ${count(line)} on is longer than ${count(LONGEST_ROW)} characters`;
  return invalid(path, `In ${path}, ${fault}. Look for a quote that is not closed, or shorten the row.`);
}
