// What a cell can look like. This file is plain TypeScript too, so the table reader imports it as it is.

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
/** The kernel's answer for a cell that it leaves to the general reading. */
export const NOT_PLAIN = 8;
