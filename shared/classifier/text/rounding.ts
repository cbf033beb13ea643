// A fit's weights as the text section holds them: the small ones dropped, and the rest rounded to whole numbers.
import { vectorCount } from "../learner.ts";
import { MAGNITUDES, magnitudeCode } from "./dictionary.ts";
import { type Header, sectionBytes, sectionOf } from "./layout.ts";
import type { WeightMatrix } from "./matrix.ts";
import type { Rows } from "./rows.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** Each level of a term's detail halves the least weight that it keeps. At this level it keeps them all. */
export const FULL_DETAIL = 8;
/** At level 0: a share of a typical term's largest weight, and at most so much, in units of the score. */
const LEAST_SHARE = 0.25;
const LEAST_WEIGHT = 0.15;

/** The matrix's words must have been summed. */
export class Rounding {
  private readonly matrix: WeightMatrix;
  private readonly vocabulary: Vocabulary;
  private readonly valueBytes: number;
  private readonly out: Float32Array;
  /** A two-class model's vector is twice the solver's second one. */
  private readonly gain: number;
  private readonly scales: Uint8Array;
  private readonly leastWeight: number;

  constructor(matrix: WeightMatrix, vocabulary: Vocabulary, valueBytes: number) {
    const { sizes } = vocabulary;
    this.matrix = matrix;
    this.vocabulary = vocabulary;
    this.valueBytes = valueBytes;
    this.out = matrix.space.array(Float32Array, matrix.width);
    this.gain = vectorCount(matrix.classCount) === 1 ? 2 : 1;
    this.scales = new Uint8Array(sizes.length);
    const largestValue = 2 ** (8 * valueBytes - 1) - 1;
    let typical = 0;
    for (let term = 0; term < sizes.length; term++) {
      const largest =
        this.gain * matrix.termFactors[term] * matrix.space.kernels.largestSize(matrix.addressOf(term), matrix.width);
      this.scales[term] = magnitudeCode(largest / largestValue);
      typical += largest / MAGNITUDES[sizes[term]] / sizes.length;
    }
    this.leastWeight = Math.min(LEAST_WEIGHT, LEAST_SHARE * typical);
  }

  /** A row's scores by the rounded weights. */
  score(rows: Rows, row: number, details: Uint8Array): Float32Array {
    const { values, width, termLines } = this.matrix;
    const { out } = this;
    out.fill(0);
    for (let entry = rows.starts[row]; entry < rows.starts[row + 1]; entry++) {
      const term = rows.indexes[entry];
      const amount = rows.values[entry];
      if (term < details.length) this.add(term, details[term], (amount * MAGNITUDES[this.scales[term]]) / this.gain);
      else for (let k = 0, line = termLines[term] * width; k < width; k++) out[k] += amount * values[line + k];
    }
    return out;
  }

  header(details: Uint8Array): Header {
    const { keys, buckets, unseenSize } = this.vocabulary;
    const { classCount } = this.matrix;
    const firstClass = classCount - vectorCount(classCount);
    let entries = 0;
    for (let term = 0; term < keys.length; term++) {
      const numbers = this.wholeNumbers(term, details[term]);
      for (let k = firstClass; k < classCount; k++) entries += Number(numbers[k] !== 0);
    }
    return [keys.length, buckets.length - 1, entries, this.valueBytes, unseenSize];
  }

  write(header: Header, details: Uint8Array): Uint8Array {
    const { keys, buckets, sizes } = this.vocabulary;
    const vectors = vectorCount(this.matrix.classCount);
    const firstClass = this.matrix.classCount - vectors;
    const bytes = new Uint8Array(sectionBytes(header, vectors));
    new Uint32Array(bytes.buffer, 0, header.length).set(header);
    const section = sectionOf(bytes, vectors);
    section.keys.set(keys);
    section.buckets.set(buckets);
    section.sizes.set(sizes);
    section.scales.set(this.scales);
    for (let term = 0, entry = 0; term < keys.length; term++) {
      const numbers = this.wholeNumbers(term, details[term]);
      for (let vector = 0; vector < vectors; vector++) {
        if (numbers[firstClass + vector] === 0) continue;
        section.vectors[entry] = vector;
        section.values[entry++] = numbers[firstClass + vector];
      }
      section.starts[term + 1] = entry;
    }
    return bytes;
  }

  private wholeNumbers(term: number, detail: number): Float32Array {
    this.out.fill(0);
    this.add(term, detail, 1);
    return this.out;
  }

  /** out += factor * the term's whole numbers */
  private add(term: number, detail: number, factor: number): void {
    const { matrix, out } = this;
    const lineFactor = this.gain * matrix.termFactors[term];
    const leastWeight = detail < FULL_DETAIL ? this.leastWeight / (1 << detail) : 0;
    const least = (leastWeight * MAGNITUDES[this.vocabulary.sizes[term]]) / lineFactor;
    const precision = lineFactor / MAGNITUDES[this.scales[term]];
    matrix.space.kernels.addRounded(out.byteOffset, matrix.addressOf(term), matrix.width, precision, least, factor);
  }
}
