// Most cells are a sign, digits and one mark. These read such a cell where it lies, with no string made for it, and
// leave every other to the general reading, with which they agree.
import type { DecimalMark } from "../../shared/table/spelling.ts";
import { COMMA, MISSING, POINT, UNCLEAR_COMMA, UNCLEAR_POINT, WHOLE, WORD } from "./tally.ts";

const SPACE = 32;
const COMMA_CODE = 44;
const MINUS = 45;
const POINT_CODE = 46;
const ZERO = 48;
const LETTER_A = 97;
const LETTER_I = 105;
const LETTER_N = 110;
const LETTER_Z = 122;
const LOWER_CASE = 0x20;

/** Whole numbers of so many digits are exact, and so are the powers of ten up to 1e22. */
const EXACT_DIGITS = 15;
const FULL_HEAD = 10 ** (EXACT_DIGITS - 1);
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const LONGEST_PLAIN = POWERS_OF_TEN.length;

export const NOT_PLAIN = -1;

/** What the last cell given to `readPlain` spells if its mark is the decimal one: the nearest double, or else NaN. */
export const spelled = new Float64Array(1);

/** A cell's shape, or NOT_PLAIN. The same pass leaves its number in `spelled`. */
export function readPlain(text: string, cellStart: number, end: number): number {
  spelled[0] = NaN;
  if (cellStart === end) return MISSING;
  let first = cellStart;
  let opening = text.charCodeAt(first);
  if (opening === SPACE && first + 1 < end) opening = text.charCodeAt(++first);
  // No number starts with a letter, and no missing mark or placeholder with any but N and I.
  const letter = opening | LOWER_CASE;
  if (letter >= LETTER_A && letter <= LETTER_Z && letter !== LETTER_N && letter !== LETTER_I) return WORD;
  const minus = Number(opening === MINUS);
  first += minus;
  if (first === end) return NOT_PLAIN;
  if (end - first > LONGEST_PLAIN) return readScientific(text, cellStart, end);

  // The digits as one whole number: head * scale + tail, all three exact.
  let head = 0;
  let tail = 0;
  let scale = 1;
  let mark = -1;
  for (let at = first; at < end; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (digit >>> 0 >= 10) {
      if (mark >= 0) return readScientific(text, cellStart, end);
      mark = at;
    } else if (head < FULL_HEAD) {
      head = head * 10 + digit;
    } else {
      tail = tail * 10 + digit;
      scale *= 10;
    }
  }
  const shape = shapeOfDigits(text, first, mark, end);
  if (shape === NOT_PLAIN) return shape;
  const divisor = POWERS_OF_TEN[mark < 0 ? 0 : end - 1 - mark];
  spelled[0] = (1 - 2 * minus) * (scale === 1 ? head / divisor : longQuotient(head, scale, tail, divisor));
  return shape;
}

/** As programs write small and large numbers. Two digits of exponent cannot overflow. */
const SCIENTIFIC = /^-?\d\.\d+[eE][-+]?\d\d?$/;

function readScientific(text: string, start: number, end: number): number {
  const cell = text.slice(start, end);
  if (!SCIENTIFIC.test(cell)) return NOT_PLAIN;
  spelled[0] = Number(cell);
  return POINT;
}

/** `mark` is the place of the one character that is no digit, or -1. */
function shapeOfDigits(text: string, first: number, mark: number, end: number): number {
  if (mark < 0) {
    const isCode = end - first > EXACT_DIGITS || (end - first > 1 && text.charCodeAt(first) === ZERO);
    return isCode ? NOT_PLAIN : WHOLE;
  }
  if (mark === first || mark === end - 1) return NOT_PLAIN;
  const mayBeThousands = end - mark === 4 && mark - first <= 3 && text.charCodeAt(first) !== ZERO;
  const code = text.charCodeAt(mark);
  if (code === POINT_CODE) return mayBeThousands ? UNCLEAR_POINT : POINT;
  if (code === COMMA_CODE) return mayBeThousands ? UNCLEAR_COMMA : COMMA;
  return NOT_PLAIN;
}

/** Whether a shape has a mark that is not known to be the decimal one, so that `spelled` may not be its number. */
export function hasOtherMark(shape: number, decimal: DecimalMark | undefined): boolean {
  if (shape === POINT || shape === UNCLEAR_POINT) return decimal !== ".";
  return (shape === COMMA || shape === UNCLEAR_COMMA) && decimal !== ",";
}

/** The nearest double to what the cell spells, or NaN for a cell that is not plain under this mark. */
export function plainNumber(text: string, start: number, end: number, decimal: DecimalMark | undefined): number {
  return hasOtherMark(readPlain(text, start, end), decimal) ? NaN : spelled[0];
}

/** Far above the error of a correction, which is a few parts in 1e16. */
const CORRECTION_DOUBT = 1e-9;

/** (head * scale + tail) / divisor, rounded once; NaN where it is too near halfway between two doubles to be sure. */
function longQuotient(head: number, scale: number, tail: number, divisor: number): number {
  const product = head * scale;
  const quotient = product / divisor;
  const remainder = product - quotient * divisor - productError(quotient, divisor);
  const correction = (remainder + (productError(head, scale) + tail)) / divisor;
  const low = quotient + correction * (1 - CORRECTION_DOUBT);
  return low === quotient + correction * (1 + CORRECTION_DOUBT) ? low : NaN;
}

/** What rounding takes from a * b, exactly (Dekker): the factors' halves multiply without error. */
function productError(a: number, b: number): number {
  const aHigh = upperHalf(a);
  const bHigh = upperHalf(b);
  return aHigh * bHigh - a * b + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
}

function upperHalf(value: number): number {
  const shifted = value * (2 ** 27 + 1);
  return shifted - (shifted - value);
}
