// What a column's cells look like, counted. The tallies of a file's parts add up to the tally of the file.
import {
  CODE,
  COMMA,
  MISSING,
  POINT,
  UNCLEAR_COMMA,
  UNCLEAR_POINT,
  WHOLE,
  WORD,
} from "../../shared/kernels/assembly/shapes.ts";
import { type DecimalMark, isCode, isMissingMark, spelledNumber } from "../../shared/table/spelling.ts";
import { cellText } from "./cell.ts";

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

const SPACE = 32;
const LETTER_A = 97;
const LETTER_I = 105;
const LETTER_N = 110;
const LETTER_Z = 122;
const LOWER_CASE = 0x20;

/** A quick sign of a word: no number starts with a letter, and no missing mark or placeholder with any but N and I. */
export function opensWord(text: string, start: number): boolean {
  const opening = text.charCodeAt(start);
  const letter = (opening === SPACE ? text.charCodeAt(start + 1) : opening) | LOWER_CASE;
  return letter >= LETTER_A && letter <= LETTER_Z && letter !== LETTER_N && letter !== LETTER_I;
}

/** Whether a shape has a mark that is not known to be the decimal one. */
export function hasOtherMark(shape: number, decimal: DecimalMark | undefined): boolean {
  if (shape === POINT || shape === UNCLEAR_POINT) return decimal !== ".";
  return (shape === COMMA || shape === UNCLEAR_COMMA) && decimal !== ",";
}
