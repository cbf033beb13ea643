// Scores one input at a time.
import { nameFinder } from "../table/names.ts";
import type { CategoryColumn, Model, Reason } from "./model.ts";
import { softmax } from "./softmax.ts";

/** One input's cells, in the order of the model's columns. */
export interface Input {
  /** NaN where missing. */
  numbers: number[];
  /** Indices into the columns' levels; -1 for a level that training never saw. */
  levels: number[];
  texts: string[];
}

/** Standardised values are cut off here, so that no score overflows. */
const LARGEST_FEATURE = 1e150;

const finders = new WeakMap<CategoryColumn, (level: string | null) => number>();

/** The index of a level in a column; negative for none. A column is indexed when it is first used. */
export function findLevel(column: CategoryColumn, level: string | null): number {
  let find = finders.get(column);
  if (!find) {
    // No level is empty, so "" can stand for a missing cell.
    const findName = nameFinder(column.levels.map((known) => known ?? ""));
    find = (wanted) => findName(wanted ?? "");
    finders.set(column, find);
  }
  return find(level);
}

/** Its arrays hold the result for the last input. */
export class Scorer {
  readonly model: Model;
  /** Log probabilities plus `logNormalizer`. */
  readonly scores: Float64Array;
  readonly probabilities: Float64Array;
  logNormalizer = 0;
  /** Whether the input had a number, a known level or a known n-gram. */
  hasEvidence = false;
  /** The scores that the model has vectors for. */
  private readonly fitted: Float64Array;
  /** Each number and category column sets one feature: its value, and where its weights start. */
  private readonly values: Float64Array;
  private readonly starts: Int32Array;

  constructor(model: Model) {
    this.model = model;
    this.scores = new Float64Array(model.classes.length);
    this.probabilities = new Float64Array(model.classes.length);
    this.fitted = this.scores.subarray(model.classes.length - model.intercepts.length);
    this.values = new Float64Array(model.numbers.length + model.categories.length);
    this.starts = new Int32Array(this.values.length);
  }

  score(input: Input): void {
    const { fitted, values, starts } = this;
    const { intercepts, weights, text } = this.model;
    const hasCells = this.findFeatures(input);
    sumFeatures(fitted, intercepts, weights, values, starts);
    this.hasEvidence = text?.scorer.addScores(input.texts, fitted) || hasCells;
    this.logNormalizer = softmax(this.scores, this.probabilities);
  }

  /** Of the last input, whose likeliest class is `best`. As log p = log p(best) + score - score(best), one log will do. */
  entropy(best: number): number {
    const { scores, probabilities } = this;
    let sum = 0 - Math.log(probabilities[best]);
    for (let k = 0; k < scores.length; k++) sum += probabilities[k] * (scores[best] - scores[k]);
    return sum;
  }

  /** What each word and column of the last input adds to a label's log odds against its rivals, the likelier the more. */
  reasons(input: Input, label: number): Reason[] {
    const { model, scores, values, starts } = this;
    const byClass = new Float64Array(scores.length);
    softmax(scores.with(label, -Infinity), byClass);
    const contrast = byClass.map((share, k) => (k === label ? 1 : -share)).subarray(scores.length - this.fitted.length);
    const ofColumns = [...model.numbers, ...model.categories].map(({ name }, j) => ({
      feature: name,
      contribution: values[j] * contrast.reduce((sum, share, k) => sum + share * model.weights[starts[j] + k], 0),
    }));
    return [...(model.text?.scorer.reasons(input.texts, contrast) ?? []), ...ofColumns];
  }

  /** Fills `values` and `starts`, and answers whether the input has a number or a known level. */
  private findFeatures(input: Input): boolean {
    const { values, starts } = this;
    const { numbers, categories } = this.model;
    const vectors = this.fitted.length;
    let hasCells = false;
    let at = 0;
    for (let j = 0; j < numbers.length; j++) {
      const { mean, deviation, missing } = numbers[j];
      const value = (input.numbers[j] - mean) / deviation;
      const present = !Number.isNaN(value);
      if (Math.abs(value) <= LARGEST_FEATURE) values[j] = value;
      else values[j] = present ? Math.sign(value) * LARGEST_FEATURE : Number(missing);
      starts[j] = present || !missing ? at : at + vectors;
      hasCells ||= present;
      at += missing ? 2 * vectors : vectors;
    }
    for (let j = 0; j < categories.length; j++) {
      const { levels } = categories[j];
      const level = input.levels[j];
      values[numbers.length + j] = level < 0 ? 0 : 1;
      starts[numbers.length + j] = at + Math.max(level, 0) * vectors;
      hasCells ||= level >= 0 && levels[level] !== null;
      at += levels.length * vectors;
    }
    return hasCells;
  }
}

/** out[k] = intercepts[k] + sum_j values[j] * weights[starts[j] + k]. Four sums at once need not wait for each other. */
function sumFeatures(
  out: Float64Array,
  intercepts: Float64Array,
  weights: Float64Array,
  values: Float64Array,
  starts: Int32Array,
): void {
  const vectors = out.length;
  const columns = values.length;
  for (let next = 0; vectors >= 4 && next < vectors; next += 4) {
    // The last four may overlap those before.
    const k = Math.min(next, vectors - 4);
    let first = intercepts[k];
    let second = intercepts[k + 1];
    let third = intercepts[k + 2];
    let fourth = intercepts[k + 3];
    for (let j = 0; j < columns; j++) {
      const value = values[j];
      const at = starts[j] + k;
      first += value * weights[at];
      second += value * weights[at + 1];
      third += value * weights[at + 2];
      fourth += value * weights[at + 3];
    }
    out[k] = first;
    out[k + 1] = second;
    out[k + 2] = third;
    out[k + 3] = fourth;
  }
  for (let k = 0; vectors < 4 && k < vectors; k++) {
    let sum = intercepts[k];
    for (let j = 0; j < columns; j++) sum += values[j] * weights[starts[j] + k];
    out[k] = sum;
  }
}
