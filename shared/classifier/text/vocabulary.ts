// Chooses the terms of a model from a census, and spells each one as a sparse row over the lines of the weight matrix.
import { mix } from "../../random.ts";
import { type Census, commonest, countGrams, emptyCensus, type Word, weightOf } from "./census.ts";
import {
  bucketCountFor,
  type Dictionary,
  fillBuckets,
  findTerm,
  GRAM_STEPS,
  MAGNITUDES,
  magnitudeCode,
  PAIR_STEPS,
  visitGrams,
} from "./dictionary.ts";
import { gramsOf } from "./keys.ts";

/** Sparse rows: row i has the indexes and values from starts[i] up to starts[i + 1]. */
export interface SparseRows {
  starts: Uint32Array;
  indexes: Int32Array;
  values: Float32Array;
}

export interface Vocabulary extends Dictionary {
  /** For each term, its features: one for a pair or an n-gram, and for a word its own and then its n-grams'. */
  spellings: SparseRows;
  lineCount: number;
  /** How many terms it would have had, with memory enough. */
  wanted: number;
  /** The terms that are words, each with its text. */
  words: { terms: Int32Array; texts: string[] };
}

export interface Room {
  terms: number;
  /** What share of this vocabulary there is memory for: 1 or more if it fits. */
  shareOf(vocabulary: Spelt): number;
}

export type Spelt = Omit<Vocabulary, "wanted">;

/** Row weights over many orders of magnitude must not let one term drown the rest of its text. */
const GREATEST_RARITY = 16;
/** Below 1, this softens the usual inverse document frequency, which held-out rows of every kind preferred. */
const RARITY_POWER = 0.75;

/** Inverse document frequency, as a code of MAGNITUDES. Scaling all row weights alike does not change it. */
function rarityCode(weight: number, total: number): number {
  return magnitudeCode(Math.min(1 + Math.log(Math.max(total / weight, 1)), GREATEST_RARITY) ** RARITY_POWER);
}

/** The commonest terms of all kinds. A word's size is so far only that of its own feature. */
function chooseTerms(census: Census, grams: Census, total: number, most: number): Dictionary {
  const weights = new Float64Array(census.weights.length + grams.weights.length);
  weights.set(census.weights);
  weights.set(grams.weights, census.weights.length);
  const keeps = commonest(weights, most);
  const chosen: number[] = [];
  for (const source of [census, grams]) {
    source.keys.forEach((key, place) => {
      if (keeps(source.weights[place]) && (source === census || weightOf(census, key) === 0)) chosen.push(key);
    });
  }
  const keys = Int32Array.from(chosen).sort();
  const dictionary = {
    keys,
    buckets: new Uint32Array(bucketCountFor(keys.length) + 1),
    sizes: new Uint8Array(keys.length),
    unseenSize: rarityCode(total, total),
  };
  keys.forEach((key, term) => {
    const weight = weightOf(census, key);
    const rarity = rarityCode(weight || weightOf(grams, key), total);
    dictionary.sizes[term] = rarity + (weight === 0 ? GRAM_STEPS : census.words.has(key) ? 0 : PAIR_STEPS);
    dictionary.unseenSize = Math.max(dictionary.unseenSize, rarity);
  });
  fillBuckets(dictionary);
  return dictionary;
}

/**
 * Terms that occur in exactly the same words ("rriv" and "rri") would get proportional weights, so they share
 * one line. Returns each term's line, and its value there: size² over the length of all the sizes in that line.
 */
function shareLines(dictionary: Dictionary, words: Map<number, Word>): { lines: Int32Array; values: Float32Array } {
  const { keys, sizes } = dictionary;
  const signatures = new Int32Array(keys.length);
  for (const [key, word] of words) {
    const term = findTerm(dictionary, key);
    if (term >= 0) signatures[term] += mix(key);
    visitGrams(dictionary, gramsOf(word.text, word.column), (gram) => {
      signatures[gram] += mix(key);
    });
  }
  const lineOfSignature = new Map<number, number>();
  for (const signature of signatures) {
    if (signature !== 0 && !lineOfSignature.has(signature)) lineOfSignature.set(signature, lineOfSignature.size);
  }
  // Pairs are many and each is seldom read, so they come last, and the busy lines lie together in the cache.
  let lineCount = lineOfSignature.size;
  const lines = signatures.map((signature) => lineOfSignature.get(signature) ?? lineCount++);
  const squares = new Float64Array(lineCount);
  for (let term = 0; term < keys.length; term++) squares[lines[term]] += MAGNITUDES[sizes[term]] ** 2;
  const values = new Float32Array(keys.length).map(
    (_, term) => MAGNITUDES[sizes[term]] ** 2 / Math.sqrt(squares[lines[term]]),
  );
  return { lines, values };
}

function spell(dictionary: Dictionary, census: Census): Spelt {
  const { keys, sizes } = dictionary;
  const own = shareLines(dictionary, census.words);
  const starts = new Uint32Array(keys.length + 1);
  const indexes: number[] = [];
  const values: number[] = [];
  const wordTerms: number[] = [];
  const texts: string[] = [];
  const wholeSizes = sizes.slice();
  keys.forEach((key, term) => {
    const addPart = (part: number): void => {
      const place = indexes.indexOf(own.lines[part], starts[term]);
      if (place >= 0) values[place] += own.values[part];
      else values[indexes.push(own.lines[part]) - 1] = own.values[part];
    };
    addPart(term);
    const word = census.words.get(key);
    if (word) {
      const squares = visitGrams(dictionary, gramsOf(word.text, word.column), addPart);
      wholeSizes[term] = magnitudeCode(Math.sqrt(squares + MAGNITUDES[sizes[term]] ** 2));
      wordTerms.push(term);
      texts.push(word.text);
    }
    starts[term + 1] = indexes.length;
  });
  return {
    ...dictionary,
    sizes: wholeSizes,
    spellings: { starts, indexes: Int32Array.from(indexes), values: Float32Array.from(values) },
    lineCount: own.lines.reduce((count, line) => Math.max(count, line + 1), 0),
    words: { terms: Int32Array.from(wordTerms), texts },
  };
}

/** Fewer terms take nearly proportionally less memory. Aiming a little low seldom needs a third try. */
const AIM = 0.95;
/** With fewer terms than this, the refusal that follows serves better than a model. */
const FEWEST_TERMS = 2000;

/** `total` is the weight of all rows. */
export function vocabularyOf(census: Census, total: number, room: Room): Vocabulary {
  const grams = emptyCensus(census.mostPlaces / 2);
  for (const [key, word] of census.words) countGrams(grams, word, weightOf(census, key));
  for (let most = room.terms, wanted = 0; ; ) {
    const vocabulary = spell(chooseTerms(census, grams, total, most), census);
    const terms = vocabulary.keys.length;
    const share = room.shareOf(vocabulary);
    wanted ||= terms;
    if (share >= 1 || terms <= FEWEST_TERMS) return { ...vocabulary, wanted };
    most = Math.max(Math.floor(AIM * share * terms), FEWEST_TERMS);
  }
}
