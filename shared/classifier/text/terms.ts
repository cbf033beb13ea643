// The terms of a text: its words, its pairs of words, and the character n-grams of a word. A term is known by a
// 32-bit key alone. Stored models hold these keys, so a change to any of them is a new model format.
import { mix } from "../../random.ts";
import { ACCENT, KIND_BITS, KIND_MASK, LETTER, lettersOf, SILENT, SPACE, UNSPACED } from "./letters.ts";

/** Of one text. It bounds the memory that a text can take, at about the length of a novel. */
export const MOST_WORDS = 65_536;
/** A search of the table of repeats gives up here, so that no choice of words can make it slow. */
const MOST_PROBES = 32;
const SHORTEST_GRAM = 2;
const LONGEST_GRAM = 4;
/** The n-grams of a longer word come from its beginning. */
const MOST_LETTERS = 24;
/** In UTF-16 units: room for that many letters with their accents. */
export const LONGEST_WORD = 3 * MOST_LETTERS;
const WORD_EDGE = 1;

/** One step of the FNV-1a hash. */
function extend(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

/** The distinct words and pairs of one text. Reading the next text overwrites them. */
class Terms {
  count = 0;
  keys = new Int32Array(0);
  repeats = new Int32Array(0);
  /** A word: where it first stands in the text. A pair: the complements (~) of its two words' indexes. */
  starts = new Int32Array(0);
  ends = new Int32Array(0);
  private table = new Int32Array(0);
  private mask = 0;
  private words = 0;
  private previous = -1;

  read(text: string, column: number): this {
    this.clear(text.length);
    const seed = mix(2 * column + 1);
    // The run of letters that is open: its kind, hash and start, and its last letter with that letter's start.
    let open = SPACE;
    let hash = 0;
    let start = 0;
    let last = 0;
    let lastStart = 0;
    let end = 0;
    for (let at = 0, next = 0; at < text.length; at = next) {
      const code = text.codePointAt(at) as number;
      next = at + (code > 0xffff ? 2 : 1);
      const letters = lettersOf(code);
      for (let i = 0; i < letters.length; i++) {
        const letter = letters[i];
        const kind = letter & KIND_MASK;
        if (kind === SILENT || (kind === ACCENT && open !== LETTER)) continue;
        if (kind === ACCENT || (kind === LETTER && open === LETTER)) {
          hash = extend(hash, letter);
        } else if (kind === UNSPACED && open === UNSPACED) {
          // Without spaces, every two neighbouring letters are a word.
          if (hash !== extend(seed, last)) this.addWord(hash, start, end);
          hash = extend(extend(seed, last), letter);
          start = lastStart;
        } else {
          if (open !== SPACE) this.addWord(hash, start, end);
          open = kind;
          hash = extend(seed, letter);
          start = at;
        }
        last = letter;
        lastStart = at;
        end = next;
      }
    }
    if (open !== SPACE) this.addWord(hash, start, end);
    return this;
  }

  isPair(term: number): boolean {
    return this.starts[term] < 0;
  }

  private clear(characters: number): void {
    // A character folds to at most a few words, and each word brings a pair.
    const room = 4 * 2 ** Math.ceil(Math.log2(Math.min(4 * characters + 4, MOST_WORDS)));
    if (this.keys.length < room) {
      [this.keys, this.repeats, this.starts, this.ends] = [0, 0, 0, 0].map(() => new Int32Array(room));
      this.table = new Int32Array(room);
    }
    this.mask = room - 1;
    this.table.fill(0, 0, room);
    this.count = 0;
    this.words = room / 4;
    this.previous = -1;
  }

  private addWord(hash: number, start: number, end: number): void {
    if (this.words-- <= 0) return;
    const { keys, previous } = this;
    const word = this.add(mix(hash) | 0, start, end);
    if (previous >= 0) this.add(mix(extend(keys[previous], 0) + keys[word]) | 0, ~previous, ~word);
    this.previous = word;
  }

  private add(key: number, start: number, end: number): number {
    for (let probe = 0; probe < MOST_PROBES; probe++) {
      const place = (key + probe) & this.mask;
      const term = this.table[place] - 1;
      if (term < 0) {
        this.table[place] = this.count + 1;
        break;
      }
      if (this.keys[term] === key) {
        this.repeats[term]++;
        return term;
      }
    }
    this.keys[this.count] = key;
    this.repeats[this.count] = 1;
    this.starts[this.count] = start;
    this.ends[this.count] = end;
    return this.count++;
  }
}

const terms = new Terms();

export type { Terms };

/** Each column has keys of its own, so the same word may mean one thing in a subject and another in a body. */
export function termsOf(text: string, column: number): Terms {
  return terms.read(text, column);
}

/** The keys of a word's character n-grams. They ignore accents and which digit is which. */
export function gramsOf(word: string, column: number): number[] {
  const codes = [WORD_EDGE];
  let unspaced = false;
  for (const character of word.slice(0, LONGEST_WORD)) {
    for (const letter of lettersOf(character.codePointAt(0) as number)) {
      const code = letter >> KIND_BITS;
      if ((letter & KIND_MASK) < LETTER || codes.length > MOST_LETTERS) continue;
      unspaced ||= (letter & KIND_MASK) === UNSPACED;
      codes.push(code >= 0x30 && code <= 0x39 ? 0x30 : code);
    }
  }
  const seed = mix(2 * column + 2);
  if (unspaced || codes.length === 1) return codes.slice(1).map((code) => mix(extend(seed, code)) | 0);
  codes.push(WORD_EDGE);
  const keys: number[] = [];
  for (let start = 0; start < codes.length; start++) {
    let hash = seed;
    for (let length = 1; length <= LONGEST_GRAM && start + length <= codes.length; length++) {
      hash = extend(hash, codes[start + length - 1]);
      if (length >= SHORTEST_GRAM) keys.push(mix(hash) | 0);
    }
  }
  return keys;
}
