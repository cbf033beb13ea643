// Reads, checks and applies the text section of a model. No kernel and no training code: `loadModel` bundles this.
import type { Reason, TextScorer } from "../model.ts";
import { bucketOf, GRAM_STEPS, MAGNITUDES, visitTerms } from "./dictionary.ts";
import { HEADER_LENGTH, headerOf, type Section, sectionBytes, sectionOf } from "./layout.ts";
import { type Terms, termsOf } from "./terms.ts";

export interface SectionShape {
  vectors: number;
}

function addTerm(section: Section, term: number, amount: number, sums: Float64Array): void {
  const { starts, vectors, values } = section;
  const factor = amount * MAGNITUDES[section.scales[term]];
  for (let entry = starts[term], end = starts[term + 1]; entry < end; entry++) {
    sums[vectors[entry]] += factor * values[entry];
  }
}

/** What each word of a text adds to the contrast, with half of what each of its pairs adds. */
function wordShares(
  section: Section,
  terms: Terms,
  text: string,
  column: number,
  contrast: Float64Array,
): Float64Array {
  const { starts, vectors, values, scales } = section;
  const shares = new Float64Array(terms.count);
  const length = visitTerms(section, terms, text, column, (term, amount, source) => {
    let sum = 0;
    for (let entry = starts[term]; entry < starts[term + 1]; entry++) sum += contrast[vectors[entry]] * values[entry];
    const words = terms.isPair(source) ? [~terms.starts[source], ~terms.ends[source]] : [source];
    for (const word of words) shares[word] += (sum * amount * MAGNITUDES[scales[term]]) / words.length;
  });
  return shares.map((share) => share / length);
}

/** The bytes must have passed `checkTextSection`, or come from training. Nothing is copied or indexed. */
export function readTextSection(bytes: Uint8Array, shape: SectionShape): TextScorer {
  const section = sectionOf(bytes, shape.vectors);
  const sums = new Float64Array(shape.vectors);
  let known = false;
  const add = (term: number, amount: number): void => {
    known = true;
    addTerm(section, term, amount, sums);
  };
  return {
    addScores(texts, scores): boolean {
      known = false;
      for (let column = 0; column < texts.length; column++) {
        sums.fill(0);
        const length = visitTerms(section, termsOf(texts[column], column), texts[column], column, add);
        for (let vector = 0; vector < sums.length; vector++) scores[vector] += sums[vector] / length;
      }
      return known;
    },
    reasons(texts, contrast): Reason[] {
      const byWord = new Map<string, number>();
      texts.forEach((text, column) => {
        const terms = termsOf(text, column);
        wordShares(section, terms, text, column, contrast).forEach((share, term) => {
          if (share === 0) return;
          const word = terms.wordIn(text, term);
          byWord.set(word, (byWord.get(word) ?? 0) + share);
        });
      });
      return Array.from(byWord, ([feature, contribution]) => ({ feature, contribution }));
    },
  };
}

/** Whether offsets run from 0 up to `end`, by steps of at most `longest`. */
function covers(offsets: Uint32Array, end: number, longest: number): boolean {
  for (let i = 1; i < offsets.length; i++) {
    if (offsets[i] < offsets[i - 1] || offsets[i] - offsets[i - 1] > longest) return false;
  }
  return offsets[0] === 0 && offsets[offsets.length - 1] === end;
}

/** What is wrong with a caller's bytes, if anything. Bytes that pass give finite scores for every text. */
export function checkTextSection(bytes: Uint8Array, shape: SectionShape): string | undefined {
  if (bytes.length < 4 * HEADER_LENGTH) return "it is cut short";
  const header = headerOf(bytes);
  const [terms, bucketCount, entries, valueBytes, unseenSize] = header;
  if (bucketCount < 1 || valueBytes < 1 || valueBytes > 2 || unseenSize < -GRAM_STEPS || unseenSize > 255) {
    return "its header is damaged";
  }
  if (bytes.length !== sectionBytes(header, shape.vectors)) return "its length is not the one that its header gives";
  const { keys, buckets, starts, vectors } = sectionOf(bytes, shape.vectors);
  if (!covers(buckets, terms, terms)) return "its lookup table is damaged";
  for (let term = 0; term < terms; term++) {
    const bucket = bucketOf(keys[term], bucketCount);
    const placed = buckets[bucket] <= term && term < buckets[bucket + 1];
    if (!placed || (term > 0 && keys[term] <= keys[term - 1])) return "its terms are out of order";
  }
  if (!covers(starts, entries, shape.vectors)) return "its weights are out of order";
  for (let entry = 0; entry < entries; entry++) {
    if (vectors[entry] >= shape.vectors) return "it has a weight for a class that the model lacks";
  }
  return undefined;
}
