// What each character is to the tokeniser. The kinds are fixed ranges, not Unicode properties, because a runtime's
// tables change with its version and a stored model must not.

export const SPACE = 0;
/** Dropped, without ending its word: apostrophes, joiners, variation selectors, and the dot that İ leaves on i. */
export const SILENT = 1;
export const ACCENT = 2;
/** Punctuation and emoji: a word by itself. */
export const SYMBOL = 3;
export const LETTER = 4;
/** A letter of a script that is written without spaces. */
export const UNSPACED = 5;

/** Each range runs from its code point to the next range. */
// biome-ignore format: a table
const RANGES = [
  0x0, SPACE, 0x21, SYMBOL, 0x27, SILENT, 0x28, SYMBOL, 0x30, LETTER, 0x3a, SYMBOL, 0x41, LETTER, 0x5b, SYMBOL,
  0x5f, SPACE, 0x60, SILENT, 0x61, LETTER, 0x7b, SYMBOL, 0x7f, SPACE, 0xa1, SYMBOL, 0xad, SILENT, 0xae, SYMBOL,
  0xc0, LETTER, 0x2bc, SILENT, 0x2bd, LETTER, 0x300, ACCENT, 0x307, SILENT, 0x308, ACCENT, 0x370, LETTER,
  // Armenian stop; Hebrew points; Arabic punctuation, stretch and vowel marks; Indic stops
  0x589, SYMBOL, 0x591, ACCENT, 0x5d0, LETTER, 0x609, SYMBOL, 0x620, LETTER, 0x640, SILENT, 0x641, LETTER,
  0x64b, ACCENT, 0x660, LETTER, 0x66a, SYMBOL, 0x66e, LETTER, 0x6d4, SYMBOL, 0x6d5, LETTER, 0x964, SYMBOL,
  0x966, LETTER,
  // Thai and Lao; Tibetan; Myanmar; Ethiopic punctuation; Khmer
  0xe00, UNSPACED, 0xf00, SPACE, 0xf20, LETTER, 0x1000, UNSPACED, 0x10a0, LETTER, 0x1360, SPACE, 0x1369, LETTER,
  0x1780, UNSPACED, 0x1800, LETTER,
  // General punctuation and symbols
  0x2000, SPACE, 0x200c, SILENT, 0x2010, SYMBOL, 0x2018, SILENT, 0x201a, SYMBOL, 0x2028, SPACE, 0x2030, SYMBOL,
  0x2060, SILENT, 0x2070, SYMBOL, 0x2c00, LETTER, 0x2e00, SYMBOL,
  // Chinese, Japanese and Yi
  0x3005, UNSPACED, 0x3008, SYMBOL, 0x3040, UNSPACED, 0x30fb, SPACE, 0x30fc, UNSPACED, 0xa4d0, LETTER,
  0xd800, SYMBOL, 0xfe00, SILENT, 0xff00, SYMBOL, 0x10000, LETTER, 0x1f000, SYMBOL, 0x20000, UNSPACED,
  0xe0000, SILENT,
];

export const KIND_BITS = 3;
export const KIND_MASK = 7;

function withKind(code: number): number {
  let range = 0;
  while (range + 2 < RANGES.length && RANGES[range + 2] <= code) range += 2;
  return (code << KIND_BITS) | RANGES[range + 1];
}

/** Through upper case, so that ß and SS, ς and σ, ı and İ and i agree. */
function fold(code: number): number[] {
  const plain = String.fromCodePoint(code).normalize("NFKD");
  const lower = plain.toLowerCase().toUpperCase().toLowerCase();
  return Array.from(lower, (character) => withKind(character.codePointAt(0) as number));
}

/** More than any one language uses, and few enough to hold. */
const MOST_REMEMBERED = 20_000;
const remembered = new Map<number, number[]>();
const ascii = Array.from({ length: 128 }, (_, code) => [withKind(code >= 65 && code <= 90 ? code + 32 : code)]);

/** A character without its case and width, and with its accents apart: code points, each with its kind below it. */
export function lettersOf(code: number): number[] {
  if (code < 128) return ascii[code];
  let letters = remembered.get(code);
  if (!letters) {
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    letters = fold(code);
    remembered.set(code, letters);
  }
  return letters;
}
