import { readDataset } from "../../../sdk/tables/dataset.ts";
import { readTable } from "../../../sdk/tables/read.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { Host } from "../../../shared/work/host.ts";
import { ready, runNow } from "../../../shared/work/task.ts";

export const read = (input, csv = undefined, host = new Host()) =>
  runNow(readTable(input, { path: "data", csv }, host));

export const utf8 = (text) => new TextEncoder().encode(text);

export function utf16(text, bigEndian = false) {
  const bytes = Buffer.from(text, "utf16le");
  return bigEndian ? bytes.swap16() : bytes;
}

const HIGH_1252 = { "€": 0x80, "’": 0x92, "“": 0x93, "”": 0x94 };
export const windows1252 = (text) => Uint8Array.from([...text], (letter) => HIGH_1252[letter] ?? letter.charCodeAt(0));

export const inStretches = (bytes, stretch, host, csv = undefined) =>
  readDataset(
    { size: bytes.length, stretch, read: (offset, length) => ready(bytes.subarray(offset, offset + length)) },
    { path: "data", csv },
    host,
  );

/** A column as its verdict reads it, with null for what is missing. */
export function valuesOf(column) {
  if (column.numeric) return Array.from(column.numbers(), (number) => (Number.isNaN(number) ? null : number));
  const { codes, names } = column.levels();
  return Array.from(codes, (code) => names[code] ?? null);
}

/** The columns of a table, or of the parts of one, by name. */
export const contents = (...parts) =>
  Object.fromEntries(
    parts[0].names.map((name, index) => [name, parts.flatMap((part) => valuesOf(part.column(index)))]),
  );

export const partsOf = (dataset) => Array.from({ length: dataset.parts }, (_, index) => runNow(dataset.part(index)));

/** What `action` returns, or the message of its refusal. Any other error goes through. */
export function outcome(action) {
  try {
    return action();
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}
