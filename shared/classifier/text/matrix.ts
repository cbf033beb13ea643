// The weights of a text model in kernel memory, and a row's products with them.
import type { Workspace } from "../../kernels/workspace.ts";
import type { Shape } from "../learner.ts";
import { type Rows, widthOf } from "./rows.ts";
import type { SparseRows } from "./spelling.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** The score of a class that only pads the width. */
const NEVER = -1e30;

/** One sparse row, where kernels can reach it. */
interface Scratch {
  indexes: Int32Array;
  values: Float32Array;
  count: number;
}

function longestRow(shape: Shape, vocabulary: Vocabulary, mostFeatures: number): number {
  const { starts } = vocabulary.spellings;
  const longestWord = vocabulary.words.terms.reduce((most, term) => Math.max(most, starts[term + 1] - starts[term]), 0);
  return Math.max(longestWord, mostFeatures + 1 + shape.numberCount + shape.levelCounts.length);
}

/**
 * One line of `width` weights for each text feature, then each plain feature, each plain feature's anchor, and each
 * word. A word's line is the sum of its features' lines, so that scoring without learning reads a few lines only.
 */
export class WeightMatrix {
  readonly space: Workspace;
  readonly width: number;
  readonly classCount: number;
  readonly values: Float32Array;
  /** Parts of `values`. The first three together are `learnt`. */
  readonly text: Float32Array;
  readonly plain: Float32Array;
  readonly anchors: Float32Array;
  readonly learnt: Float32Array;
  /** Each term adds `termFactors[term]` times line `termLines[term]` to the scores, once the words are summed. */
  readonly termLines: Int32Array;
  readonly termFactors: Float32Array;
  readonly scores: Float32Array;
  private readonly wordTerms: Int32Array;
  private readonly spellings: SparseRows;
  private readonly terms: Scratch;
  private readonly features: Scratch;

  static bytes(shape: Shape, vocabulary: Vocabulary, mostFeatures: number): number {
    const plainCount = 1 + shape.featureCount;
    const lines = vocabulary.lineCount + 2 * plainCount + vocabulary.words.terms.length + 1;
    const spellings = 4 * (vocabulary.keys.length + 1) + 8 * vocabulary.spellings.indexes.length + 12 * plainCount;
    return 4 * lines * widthOf(shape) + spellings + 16 * longestRow(shape, vocabulary, mostFeatures);
  }

  constructor(space: Workspace, shape: Shape, vocabulary: Vocabulary, mostFeatures: number) {
    const { lineCount, words, spellings } = vocabulary;
    const width = widthOf(shape);
    const plainCount = 1 + shape.featureCount;
    const [textEnd, plainEnd, anchorsEnd] = [0, 1, 2].map((copies) => (lineCount + copies * plainCount) * width);
    this.space = space;
    this.width = width;
    this.classCount = shape.classCount;
    this.values = space.array(Float32Array, anchorsEnd + words.terms.length * width);
    this.text = this.values.subarray(0, textEnd);
    this.plain = this.values.subarray(textEnd, plainEnd);
    this.anchors = this.values.subarray(plainEnd, anchorsEnd);
    this.learnt = this.values.subarray(0, anchorsEnd);
    this.scores = space.array(Float32Array, width);
    this.wordTerms = words.terms;

    const parts = spellings.indexes.length;
    const starts = space.array(Uint32Array, spellings.starts.length + plainCount);
    const indexes = space.array(Int32Array, parts + plainCount);
    const values = space.array(Float32Array, parts + plainCount).fill(1);
    starts.set(spellings.starts);
    indexes.set(spellings.indexes);
    values.set(spellings.values);
    for (let feature = 0; feature < plainCount; feature++) {
      starts[spellings.starts.length + feature] = parts + feature + 1;
      indexes[parts + feature] = lineCount + feature;
    }
    this.spellings = { starts, indexes, values };

    this.termLines = new Int32Array(starts.length - 1).map((_, term) => indexes[starts[term]]);
    this.termFactors = new Float32Array(starts.length - 1).map((_, term) => values[starts[term]]);
    words.terms.forEach((term, word) => {
      this.termLines[term] = anchorsEnd / width + word;
      this.termFactors[term] = 1;
    });

    const room = longestRow(shape, vocabulary, mostFeatures);
    [this.terms, this.features] = [0, 1].map(() => ({
      indexes: space.array(Int32Array, room),
      values: space.array(Float32Array, room),
      count: 0,
    }));
  }

  /** Makes this row the one that `score` and `add` work on, feature by feature. Returns how many it has. */
  spell(rows: Rows, row: number): number {
    const { terms } = this;
    const first = rows.starts[row];
    terms.count = rows.starts[row + 1] - first;
    for (let i = 0; i < terms.count; i++) {
      terms.indexes[i] = rows.indexes[first + i];
      terms.values[i] = rows.values[first + i];
    }
    return this.expand();
  }

  score(): Float32Array {
    const { scores } = this;
    this.gather(scores.byteOffset);
    for (let padding = this.classCount; padding < this.width; padding++) scores[padding] = NEVER;
    return scores;
  }

  /** weights += factor * the row * change */
  add(change: Float32Array, factor: number): void {
    const { indexes, values, count } = this.features;
    this.space.kernels.scatterLines(
      this.values.byteOffset,
      this.width,
      indexes.byteOffset,
      values.byteOffset,
      count,
      change.byteOffset,
      factor,
    );
  }

  sumWords(): void {
    const { terms } = this;
    terms.count = 1;
    terms.values[0] = 1;
    for (const term of this.wordTerms) {
      terms.indexes[0] = term;
      this.expand();
      this.gather(this.addressOf(term));
    }
  }

  /** A row's scores by the summed words. */
  scoreByTerms(rows: Rows, row: number): Float32Array {
    const { features } = this;
    const first = rows.starts[row];
    features.count = rows.starts[row + 1] - first;
    for (let i = 0; i < features.count; i++) {
      const term = rows.indexes[first + i];
      features.indexes[i] = this.termLines[term];
      features.values[i] = this.termFactors[term] * rows.values[first + i];
    }
    return this.score();
  }

  /** Where a term's line is in kernel memory. */
  addressOf(term: number): number {
    return this.values.byteOffset + 4 * this.width * this.termLines[term];
  }

  private expand(): number {
    const { terms, features, spellings } = this;
    features.count = this.space.kernels.expandRow(
      features.indexes.byteOffset,
      features.values.byteOffset,
      terms.indexes.byteOffset,
      terms.values.byteOffset,
      terms.count,
      spellings.starts.byteOffset,
      spellings.indexes.byteOffset,
      spellings.values.byteOffset,
    );
    return features.count;
  }

  private gather(out: number): void {
    const { indexes, values, count } = this.features;
    this.space.kernels.gatherLines(
      out,
      this.values.byteOffset,
      this.width,
      indexes.byteOffset,
      values.byteOffset,
      count,
    );
  }
}
