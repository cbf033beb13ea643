// Chooses the terms of a model from a census: as many of the commonest as there is room for.
import { type Census, commonest, countGrams, emptyCensus, weightOf } from "./census.ts";
import { bucketCountFor, type Dictionary, fillBuckets, GRAM_STEPS, magnitudeCode, PAIR_STEPS } from "./dictionary.ts";
import { type Spelt, spell } from "./spelling.ts";

export interface Vocabulary extends Spelt {
  /** How many terms it would have had, with memory enough. */
  wanted: number;
}

export interface Room {
  terms: number;
  /** What share of this vocabulary there is memory for: 1 or more if it fits. */
  shareOf(vocabulary: Spelt): number;
}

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

/** Fewer terms take nearly proportionally less memory. Aiming a little low seldom needs a third try. */
const AIM = 0.95;
/** With fewer terms than this, the refusal that follows serves better than a model. */
const FEWEST_TERMS = 2000;

/** `total` is the weight of all rows. */
export function vocabularyOf(census: Census, total: number, room: Room): Vocabulary {
  const grams = emptyCensus(census.mostPlaces / 2);
  for (const [key, word] of census.words) countGrams(grams, word, weightOf(census, key));
  for (let most = room.terms, wanted = 0; ; ) {
    const vocabulary = spell(chooseTerms(census, grams, total, most), census.words);
    const terms = vocabulary.keys.length;
    const share = room.shareOf(vocabulary);
    wanted ||= terms;
    if (share >= 1 || terms <= FEWEST_TERMS) return { ...vocabulary, wanted };
    most = Math.max(Math.floor(AIM * share * terms), FEWEST_TERMS);
  }
}
