// The terms that a model knows, and a text as a vector over them. Training and prediction both read texts here.
import { gramsOf } from "./keys.ts";
import type { Terms } from "./terms.ts";

export interface Dictionary {
  /** Ascending. A term's index is its place here. */
  keys: Int32Array;
  /** Where the keys of each bucket begin, and then where they all end. */
  buckets: Uint32Array;
  /** The length of each term's feature vector, as an index into MAGNITUDES. */
  sizes: Uint8Array;
  /** The size of a word that the dictionary lacks, apart from its n-grams. */
  unseenSize: number;
}

/** 2^(1/8), written out so that every runtime builds the same table. */
const MAGNITUDE_STEP = 1.0905077326652577;

/** Positive numbers in one byte: 2^(code / 8 - 20). */
export const MAGNITUDES = new Float64Array(256).fill(2 ** -20);
for (let code = 1; code < 256; code++) MAGNITUDES[code] = MAGNITUDES[code - 1] * MAGNITUDE_STEP;

/** How much a pair and an n-gram count beside a word that is as rare, in steps of MAGNITUDES. */
export const PAIR_STEPS = -1;
export const GRAM_STEPS = -7;
/** A word with a typo keeps at least about this share of its n-grams. A word with fewer matches only by chance. */
const LEAST_KNOWN = 0.3;

/** The code of the least magnitude that is at least `value`, or of the greatest. */
export function magnitudeCode(value: number): number {
  let code = 0;
  for (let step = 128; step > 0; step >>= 1) if (MAGNITUDES[code + step - 1] < value) code += step;
  return code;
}

/** About two keys to a bucket. */
export function bucketCountFor(terms: number): number {
  return (terms >> 1) + 1;
}

export function fillBuckets({ keys, buckets }: Dictionary): void {
  for (const key of keys) buckets[bucketOf(key, buckets.length - 1) + 1]++;
  for (let bucket = 1; bucket < buckets.length; bucket++) buckets[bucket] += buckets[bucket - 1];
}

export function bucketOf(key: number, bucketCount: number): number {
  return Math.floor((key / 2 ** 32 + 0.5) * bucketCount);
}

/** The index of a term, or -1. */
export function findTerm({ keys, buckets }: Dictionary, key: number): number {
  const bucket = bucketOf(key, buckets.length - 1);
  let low = buckets[bucket];
  let high = buckets[bucket + 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (keys[middle] === key) return middle;
    if (keys[middle] < key) low = middle + 1;
    else high = middle;
  }
  return -1;
}

/** `source` is the word or pair of the text, as an index into its Terms, that brought this term of the dictionary. */
export type TermVisitor = (term: number, amount: number, source: number) => void;

/** Visits the known n-grams of a word, if it has enough of them. Returns the squared length of all its n-grams. */
export function visitGrams(dictionary: Dictionary, grams: number[], visit: (term: number) => void): number {
  const known: number[] = [];
  let squares = 0;
  for (const key of grams) {
    const term = findTerm(dictionary, key);
    if (term >= 0) known.push(term);
    squares += MAGNITUDES[term < 0 ? dictionary.unseenSize + GRAM_STEPS : dictionary.sizes[term]] ** 2;
  }
  if (known.length >= LEAST_KNOWN * grams.length) for (const term of known) visit(term);
  return squares;
}

/**
 * Visits the known terms of a text, and returns the length by which their amounts are to be divided. A known word
 * stands for its n-grams too; only an unknown one is taken apart. It still adds to the length, so a text
 * that is mostly strange gets a weak opinion.
 */
export function visitTerms(
  dictionary: Dictionary,
  terms: Terms,
  text: string,
  column: number,
  visit: TermVisitor,
): number {
  const { sizes, unseenSize } = dictionary;
  let squares = 0;
  for (let source = 0; source < terms.count; source++) {
    const repeats = terms.repeats[source];
    const amount = Math.sqrt(repeats);
    const term = findTerm(dictionary, terms.keys[source]);
    if (term >= 0) {
      visit(term, amount, source);
      squares += repeats * MAGNITUDES[sizes[term]] ** 2;
    } else if (!terms.isPair(source)) {
      const grams = gramsOf(terms.wordIn(text, source), column);
      const gramSquares = visitGrams(dictionary, grams, (gram) => visit(gram, amount, source));
      squares += repeats * (MAGNITUDES[unseenSize] ** 2 + gramSquares);
    }
  }
  return Math.sqrt(squares) || 1;
}
