// What a column's cells look like, counted. The tallies of a file's parts add up to the tally of the file.
import { isCode, isMissingMark, spelledNumber } from "../../shared/table/spelling.ts";
import { cellText } from "./cell.ts";

/** Missing, or a placeholder: it says nothing about its column. */
export const MISSING = 0;
/** The same number under either decimal mark: `12`. */
export const WHOLE = 1;
/** A number only with a decimal point (`1.5`), or only with a decimal comma (`1,5`). */
export const POINT = 2;
export const COMMA = 3;
/** One number under each mark: `1.234`, and `1,234`. */
export const UNCLEAR_POINT = 4;
export const UNCLEAR_COMMA = 5;
export const CODE = 6;
export const WORD = 7;

/** Dashes, dots, infinities and a spreadsheet's errors. No number of them turns a column of numbers into a category. */
const PLACEHOLDER = /^(?:[-–—.]{1,3}|#[A-Z/0]+[!?]|[-+]?[Ii]nf(?:inity)?)$/;

/** The number of cells of each shape. */
export type Tally = number[];

export function emptyTally(): Tally {
  return [0, 0, 0, 0, 0, 0, 0, 0];
}

export function shapeOf(cell: unknown): number {
  if (typeof cell === "number") return Number.isNaN(cell) ? MISSING : WHOLE;
  const text = cellText(cell);
  if (text === undefined) return WORD;
  if (text === "" || isMissingMark(text) || PLACEHOLDER.test(text)) return MISSING;
  if (isCode(text)) return CODE;
  const withPoint = spelledNumber(text, ".");
  const withComma = spelledNumber(text, ",");
  if (withPoint === undefined) return withComma === undefined ? WORD : COMMA;
  if (withComma === undefined) return POINT;
  if (withPoint === withComma) return WHOLE;
  return text.includes(",") ? UNCLEAR_COMMA : UNCLEAR_POINT;
}
