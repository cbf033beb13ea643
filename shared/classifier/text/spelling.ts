// Spells each term of a dictionary as a sparse row over the lines of the weight matrix.
import { mix } from "../../random.ts";
import type { Word } from "./census.ts";
import { type Dictionary, findTerm, MAGNITUDES, magnitudeCode, visitGrams } from "./dictionary.ts";
import { gramsOf } from "./keys.ts";

/** Sparse rows: row i has the indexes and values from starts[i] up to starts[i + 1]. */
export interface SparseRows {
  starts: Uint32Array;
  indexes: Int32Array;
  values: Float32Array;
}

export interface Spelt extends Dictionary {
  /** For each term, its features: one for a pair or an n-gram, and for a word its own and then its n-grams'. */
  spellings: SparseRows;
  lineCount: number;
  /** The terms that are words, each with its text. */
  words: { terms: Int32Array; texts: string[] };
}

interface Lines {
  /** For each term, its line, and its value there: size² over the length of all the sizes in that line. */
  lines: Int32Array;
  values: Float32Array;
  lineCount: number;
}

/** Terms of exactly the same words ("rriv" and "rri") would get proportional weights, so they share one line. */
function shareLines(dictionary: Dictionary, words: Map<number, Word>): Lines {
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
  return { lines, values, lineCount };
}

export function spell(dictionary: Dictionary, words: Map<number, Word>): Spelt {
  const { keys, sizes } = dictionary;
  const own = shareLines(dictionary, words);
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
    const word = words.get(key);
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
    lineCount: own.lineCount,
    words: { terms: Int32Array.from(wordTerms), texts },
  };
}
