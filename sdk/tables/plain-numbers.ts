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
const LETTER_N = 110;
const LETTER_Z = 122;
const LOWER_CASE = 0x20;

/** Whole numbers of so many digits are exact, and so are the powers of ten up to 1e22. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const LONGEST_PLAIN = POWERS_OF_TEN.length;

export const NOT_PLAIN = -1;

/** For `plainNumber`. Where the mark is not known, no character passes for it. */
export function markCodeOf(decimal: DecimalMark | undefined): number {
  return decimal?.charCodeAt(0) ?? -1;
}

export function plainShape(text: string, cellStart: number, end: number): number {
  if (cellStart === end) return MISSING;
  const start = text.charCodeAt(cellStart) === SPACE && cellStart + 1 < end ? cellStart + 1 : cellStart;
  const opening = text.charCodeAt(start);
  // No number starts with a letter, and no missing mark with any but N.
  const letter = opening | LOWER_CASE;
  if (letter >= LETTER_A && letter <= LETTER_Z && letter !== LETTER_N) return WORD;
  const first = opening === MINUS ? start + 1 : start;
  if (first === end || end - first > LONGEST_PLAIN) return NOT_PLAIN;
  let mark = -1;
  for (let at = first; at < end; at++) {
    if ((text.charCodeAt(at) - ZERO) >>> 0 < 10) continue;
    if (mark >= 0) return NOT_PLAIN;
    mark = at;
  }
  const leadingZero = text.charCodeAt(first) === ZERO;
  if (mark < 0) return (leadingZero && end - first > 1) || end - first > EXACT_DIGITS ? NOT_PLAIN : WHOLE;
  if (mark === first || mark === end - 1) return NOT_PLAIN;
  const mayBeThousands = end - mark === 4 && mark - first <= 3 && !leadingZero;
  const code = text.charCodeAt(mark);
  if (code === POINT_CODE) return mayBeThousands ? UNCLEAR_POINT : POINT;
  if (code === COMMA_CODE) return mayBeThousands ? UNCLEAR_COMMA : COMMA;
  return NOT_PLAIN;
}

/** The nearest double to what the cell spells, or NaN for a cell that is not plain. */
export function plainNumber(text: string, cellStart: number, end: number, markCode: number): number {
  if (cellStart === end) return NaN;
  const start = text.charCodeAt(cellStart) === SPACE && cellStart + 1 < end ? cellStart + 1 : cellStart;
  const negative = text.charCodeAt(start) === MINUS;
  const first = negative ? start + 1 : start;
  if (first === end || end - first > LONGEST_PLAIN) return NaN;
  // The digits as one whole number: head * scale + tail, all three exact.
  let head = 0;
  let tail = 0;
  let scale = 1;
  let mark = end - 1;
  for (let at = first; at < end; at++) {
    const code = text.charCodeAt(at);
    const digit = code - ZERO;
    if (digit >>> 0 >= 10) {
      if (code !== markCode || mark !== end - 1 || at === mark) return NaN;
      mark = at;
    } else if (head < POWERS_OF_TEN[EXACT_DIGITS - 1]) {
      head = head * 10 + digit;
    } else {
      tail = tail * 10 + digit;
      scale *= 10;
    }
  }
  const divisor = POWERS_OF_TEN[end - 1 - mark];
  const size = scale === 1 ? head / divisor : longQuotient(head, scale, tail, divisor);
  return negative ? -size : size;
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
