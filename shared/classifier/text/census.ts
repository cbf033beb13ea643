// Counts the rows in which each term occurs, in bounded memory.
import { beginningOf } from "../beginning.ts";
import { gramsOf, LONGEST_WORD } from "./keys.ts";
import { termsOf } from "./terms.ts";

export interface Word {
  /** As it was first written. */
  text: string;
  column: number;
}

/** Plain data: a hash table from key to the weight of the rows that have the term. A weight of 0 is an empty place. */
export interface Census {
  keys: Int32Array;
  weights: Float64Array;
  count: number;
  /** The table doubles up to this many places. After that, it forgets its rarest terms to make room. */
  mostPlaces: number;
  words: Map<number, Word>;
}

const FIRST_PLACES = 256;
const FULLEST = 0.7;
/** A word's text takes far more room than its place, so only this share of the places may be words. */
const WORD_SHARE = 1 / 8;
/** A term that finds no place this near its own goes uncounted, so that no choice of words can make counting slow. */
const MOST_PROBES = 256;
/** The old table and the new, a copy to sort, and the words. */
export const CENSUS_BYTES_PER_PLACE = 2 * 12 + 8 + 100 * WORD_SHARE;

export function emptyCensus(mostPlaces: number): Census {
  const [keys, weights] = [new Int32Array(FIRST_PLACES), new Float64Array(FIRST_PLACES)];
  return { keys, weights, count: 0, mostPlaces, words: new Map() };
}

/** The place that holds the key, or else the empty one where it belongs; -1 if there is none near. */
function placeOf({ keys, weights }: Census, key: number): number {
  for (let probe = 0; probe < MOST_PROBES; probe++) {
    const place = (key + probe) & (keys.length - 1);
    if (weights[place] === 0 || keys[place] === key) return place;
  }
  return -1;
}

export function weightOf(census: Census, key: number): number {
  return census.weights[placeOf(census, key)] ?? 0;
}

/** Whether the term is new. */
function add(census: Census, key: number, weight: number): boolean {
  const place = placeOf(census, key);
  if (place < 0) return false;
  const isNew = census.weights[place] === 0;
  census.keys[place] = key;
  census.weights[place] += weight;
  if (isNew) census.count++;
  return isNew;
}

/** A test, to be put once to each of these weights, that the `most` greatest pass. Equals pass at even intervals. */
export function commonest(weights: Float64Array, most: number): (weight: number) => boolean {
  const present = weights.filter((weight) => weight > 0);
  if (present.length <= most) return (weight) => weight > 0;
  const cut = present.length - most;
  const least = present.sort()[cut];
  const [first, end] = [present.indexOf(least), present.lastIndexOf(least) + 1];
  const [equals, kept] = [end - first, end - cut];
  let asked = 0;
  return (weight) => weight > least || (weight === least && (asked++ * kept) % equals < kept);
}

function rebuild(census: Census, places: number, keeps: (weight: number, key: number) => boolean): void {
  const { keys, weights } = census;
  Object.assign(census, { keys: new Int32Array(places), weights: new Float64Array(places), count: 0 });
  for (let place = 0; place < keys.length; place++) {
    if (weights[place] === 0) continue;
    if (keeps(weights[place], keys[place])) add(census, keys[place], weights[place]);
    else census.words.delete(keys[place]);
  }
}

function makeRoom(census: Census): void {
  const places = census.keys.length;
  if (census.count > FULLEST * places) {
    if (places < census.mostPlaces) rebuild(census, 2 * places, () => true);
    else rebuild(census, places, commonest(census.weights, census.count >> 1));
  }
  if (census.words.size > WORD_SHARE * census.mostPlaces) {
    const weights = Float64Array.from(census.words.keys(), (key) => weightOf(census, key));
    const keeps = commonest(weights, weights.length >> 1);
    rebuild(census, census.keys.length, (weight, key) => !census.words.has(key) || keeps(weight));
  }
}

export function countText(census: Census, text: string, column: number, weight: number): void {
  const terms = termsOf(text, column);
  for (let term = 0; term < terms.count; term++) {
    if (!add(census, terms.keys[term], weight)) continue;
    if (!terms.isPair(term)) {
      census.words.set(terms.keys[term], { text: beginningOf(terms.wordIn(text, term), LONGEST_WORD), column });
    }
    makeRoom(census);
  }
}

/** Most pairs occur in one row only, and they tell nothing that their words do not. */
export function withoutLonePairs(census: Census, rowWeight: number): Census {
  const rest = { ...census };
  rebuild(rest, census.keys.length, (weight, key) => weight > rowWeight || census.words.has(key));
  return rest;
}

/** N-grams are counted through the words that hold them, so a row with two such words counts twice. */
export function countGrams(grams: Census, word: Word, weight: number): void {
  for (const key of gramsOf(word.text, word.column)) {
    if (add(grams, key, weight)) makeRoom(grams);
  }
}
