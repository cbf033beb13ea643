// Most cells are a sign, digits and one mark. These read such a cell where it lies, with no string made for it, and
// leave every other to the general reading, with which they agree.
import { COMMA, MISSING, POINT, startsWord, UNCLEAR_COMMA, UNCLEAR_POINT, WHOLE, WORD } from "../tally.ts";

const ZERO = 48;
const MINUS = 45;
const POINT_CODE = 46;
const COMMA_CODE = 44;
/** Up to 15 digits, both they and their power of ten are exact, so one division rounds rightly. */
const EXACT_DIGITS = 15;
const LONGEST_PLAIN = 40;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

export const NOT_PLAIN = -1;

export function plainShape(text: string, start: number, end: number): number {
  if (start === end) return MISSING;
  if (startsWord(text.charCodeAt(start))) return WORD;
  if (end - start > LONGEST_PLAIN) return NOT_PLAIN;
  const first = text.charCodeAt(start) === MINUS ? start + 1 : start;
  let mark = -1;
  for (let at = first; at < end; at++) {
    if ((text.charCodeAt(at) - ZERO) >>> 0 < 10) continue;
    if (mark >= 0) return NOT_PLAIN;
    mark = at;
  }
  if (first >= end) return NOT_PLAIN;
  const leadingZero = text.charCodeAt(first) === ZERO;
  if (mark < 0) return (leadingZero && end - first > 1) || end - first > EXACT_DIGITS ? NOT_PLAIN : WHOLE;
  if (mark === first || mark === end - 1) return NOT_PLAIN;
  const mayBeThousands = end - mark === 4 && mark - first <= 3 && !leadingZero;
  const code = text.charCodeAt(mark);
  if (code === POINT_CODE) return mayBeThousands ? UNCLEAR_POINT : POINT;
  if (code === COMMA_CODE) return mayBeThousands ? UNCLEAR_COMMA : COMMA;
  return NOT_PLAIN;
}

/** NaN for a cell that is not plain. `markCode` is the character code of the decimal mark. */
export function plainNumber(text: string, start: number, end: number, markCode: number): number {
  const negative = text.charCodeAt(start) === MINUS;
  const first = negative ? start + 1 : start;
  let digits = 0;
  let mark = end - 1;
  for (let at = first; at < end; at++) {
    const code = text.charCodeAt(at);
    if ((code - ZERO) >>> 0 < 10) digits = digits * 10 + (code - ZERO);
    else if (code === markCode && mark === end - 1 && at < mark) mark = at;
    else return NaN;
  }
  if (first >= end || end - start > LONGEST_PLAIN) return NaN;
  if (end - first > EXACT_DIGITS) return Number(text.slice(start, end).replace(",", "."));
  const size = digits / POWERS_OF_TEN[end - 1 - mark];
  return negative ? -size : size;
}
