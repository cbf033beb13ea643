// Splits a text into words, and lists its distinct words and pairs of neighbouring words.
import { extend, keyOf, shapeOf, wordSeed } from "./keys.ts";
import { ACCENT, KIND_MASK, LETTER, lettersOf, SILENT, SPACE, UNSPACED } from "./letters.ts";

/** Of one text. It bounds the memory that a text can take, at about the length of a novel. */
export const MOST_WORDS = 65_536;
/** A pair is of two words' first letters, so "card arrived" and "cards arriving" are one pair. */
const STEM_LETTERS = 4;
/** A search of the table of repeats gives up here, so that no choice of words can make it slow. */
const MOST_PROBES = 32;
const FIRST_ROOM = 64;

/** The distinct words and pairs of one text. Reading the next text overwrites them. */
class Terms {
  count = 0;
  keys: number[] = [];
  repeats: number[] = [];
  /** A word: where it first stands in the text. A pair: the complements (~) of its two words' indexes. */
  starts: number[] = [];
  ends: number[] = [];
  /** A hash table of each term's index plus 1. A short text uses, and clears, only its first part. */
  private table = new Int32Array(FIRST_ROOM);
  private room = FIRST_ROOM;
  private words = 0;
  private lastWord = 0;
  private lastStem = 0;

  read(text: string, column: number): this {
    const seed = wordSeed(column);
    this.clear(text.length, seed);
    // The word that is open: its kind, its hash and its stem's, where it stands, and its latest letter.
    let open = SPACE;
    let hash = 0;
    let stem = 0;
    let length = 0;
    let start = 0;
    let end = 0;
    let last = 0;
    let lastStart = 0;
    for (let at = 0, next = 0; at < text.length && this.words < MOST_WORDS; at = next) {
      const code = text.codePointAt(at) as number;
      next = at + (code > 0xffff ? 2 : 1);
      const letters = lettersOf(code);
      for (let i = 0; i < letters.length; i++) {
        const letter = letters[i];
        const kind = letter & KIND_MASK;
        if (kind === SILENT || (kind === ACCENT && open !== LETTER)) continue;
        if (kind === ACCENT || (kind === LETTER && open === LETTER)) {
          hash = extend(hash, letter);
          if (kind === LETTER && length++ < STEM_LETTERS) stem = extend(stem, shapeOf(letter));
        } else if (kind === UNSPACED && open === UNSPACED) {
          // Without spaces, every two neighbouring letters are a word.
          if (length++ > 1) this.addWord(hash, stem, start, end);
          hash = extend(extend(seed, last), letter);
          stem = hash;
          start = lastStart;
        } else {
          if (open !== SPACE) this.addWord(hash, stem, start, end);
          open = kind;
          hash = extend(seed, letter);
          stem = extend(seed, shapeOf(letter));
          length = 1;
          start = at;
        }
        last = letter;
        lastStart = at;
        end = next;
      }
    }
    if (open !== SPACE) this.addWord(hash, stem, start, end);
    return this;
  }

  isPair(term: number): boolean {
    return this.starts[term] < 0;
  }

  /** A word as it was written. */
  wordIn(text: string, term: number): string {
    return text.slice(this.starts[term], this.ends[term]);
  }

  private clear(characters: number, seed: number): void {
    // Nearly every character could be a word, and bring a pair. Half the table is to stay empty.
    this.room = FIRST_ROOM;
    while (this.room < 4 * Math.min(characters, MOST_WORDS)) this.room *= 2;
    if (this.table.length < this.room) this.table = new Int32Array(this.room);
    this.table.fill(0, 0, this.room);
    this.count = 0;
    this.words = 0;
    // The first word pairs with the beginning of the text, and takes all the credit for it.
    this.lastWord = 0;
    this.lastStem = seed;
  }

  private addWord(hash: number, stem: number, start: number, end: number): void {
    if (this.words++ >= MOST_WORDS) return;
    const word = this.add(keyOf(hash), start, end);
    this.add(keyOf(extend(keyOf(this.lastStem), stem)), ~this.lastWord, ~word);
    this.lastWord = word;
    this.lastStem = stem;
  }

  private add(key: number, start: number, end: number): number {
    for (let probe = 0; probe < MOST_PROBES; probe++) {
      const place = (key + probe) & (this.room - 1);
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

export function termsOf(text: string, column: number): Terms {
  return terms.read(text, column);
}
