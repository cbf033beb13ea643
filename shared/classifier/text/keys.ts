// A term is known by a 32-bit key alone. Stored models hold these keys, so a change to any is a new model format.
import { mix } from "../../random.ts";
import { KIND_BITS, KIND_MASK, LETTER, lettersOf, UNSPACED } from "./letters.ts";

const SHORTEST_GRAM = 2;
const LONGEST_GRAM = 4;
/** The n-grams of a longer word come from its beginning. */
const MOST_LETTERS = 24;
/** In UTF-16 units: room for that many letters with their accents. */
export const LONGEST_WORD = 3 * MOST_LETTERS;
const WORD_EDGE = 1;

/** Each column has keys of its own, so the same word may mean one thing in a subject and another in a body. */
export function wordSeed(column: number): number {
  return mix(2 * column + 1) | 0;
}

/** One step of the FNV-1a hash. */
export function extend(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

export function keyOf(hash: number): number {
  return mix(hash) | 0;
}

/** A letter's code point, with every digit as 0: to stems and n-grams, one telephone number is like another. */
export function shapeOf(letter: number): number {
  const code = letter >> KIND_BITS;
  return code >= 0x30 && code <= 0x39 ? 0x30 : code;
}

/** The keys of a word's character n-grams, without its accents. An unspaced word's are its single letters. */
export function gramsOf(word: string, column: number): number[] {
  const codes = [WORD_EDGE];
  let unspaced = false;
  for (const character of word.slice(0, LONGEST_WORD)) {
    for (const letter of lettersOf(character.codePointAt(0) as number)) {
      if ((letter & KIND_MASK) < LETTER || codes.length > MOST_LETTERS) continue;
      unspaced ||= (letter & KIND_MASK) === UNSPACED;
      codes.push(shapeOf(letter));
    }
  }
  const seed = keyOf(wordSeed(column));
  if (unspaced || codes.length === 1) return codes.slice(1).map((code) => keyOf(extend(seed, code)));
  codes.push(WORD_EDGE);
  const keys: number[] = [];
  for (let start = 0; start < codes.length; start++) {
    let hash = seed;
    for (let length = 1; length <= LONGEST_GRAM && start + length <= codes.length; length++) {
      hash = extend(hash, codes[start + length - 1]);
      if (length >= SHORTEST_GRAM) keys.push(keyOf(hash));
    }
  }
  return keys;
}
