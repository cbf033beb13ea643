import { readTextSection } from "./text/section.ts";

/** Of the model document, and of the stored bytes. */
export const FORMAT = 1;

/** Its features: the standardised value, then, with `missing`, a 0/1 feature for a missing one. */
export interface NumberColumn {
  name: string;
  mean: number;
  deviation: number;
  missing: boolean;
}

/** One feature for each level. `null` is the level of a missing cell. */
export interface CategoryColumn {
  name: string;
  levels: (string | null)[];
  /** Whether `NA`, `?` and their like are missing, as they are where the other cells are numbers. */
  numeric: boolean;
}

/** The columns that a model reads. Features are counted through the numbers, then through the categories. */
export interface Columns {
  numbers: NumberColumn[];
  categories: CategoryColumn[];
  texts: string[];
}

/** A model's text section, ready to use. */
export interface TextScorer {
  /** Adds the texts' part to the score of each vector. False where the model knows none of their n-grams. */
  addScores(texts: readonly string[], scores: Float64Array): boolean;
  /** Each word as it was written, with the sum over vectors of `contrast` times what it adds to that score. */
  reasons(texts: readonly string[], contrast: Float64Array): Reason[];
}

export interface Reason {
  feature: string;
  contribution: number;
}

/** All of a model but its weights. */
export interface Header extends Columns {
  /** The column that it predicts. */
  label: string;
  classes: string[];
  /** Present where rows were held out. */
  calibration?: Calibration;
}

/** A trained classifier. It is never changed, so one may serve many requests. */
export interface Model extends Header {
  /** One for each vector. */
  intercepts: Float64Array;
  /** Of the numbers and levels, at `feature * vectors + vector`. */
  weights: Float64Array;
  text?: { bytes: Uint8Array; scorer: TextScorer };
}

/** Of `rows` held-out rows, the probabilities given to their true labels: ascending, at evenly spaced ranks. */
export interface Calibration {
  rows: number;
  probabilities: number[];
}

export function numberFeatureCount({ numbers }: Columns): number {
  return numbers.length + numbers.filter(({ missing }) => missing).length;
}

export function headerOf({ label, classes, numbers, categories, texts, calibration }: Header): Header {
  return { label, classes, numbers, categories, texts, ...(calibration && { calibration }) };
}

export function assembleModel(
  header: Header,
  intercepts: Float64Array,
  weights: Float64Array,
  bytes: Uint8Array | undefined,
): Model {
  const shape = { vectors: intercepts.length };
  return { ...headerOf(header), intercepts, weights, text: bytes && { bytes, scorer: readTextSection(bytes, shape) } };
}
