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

/** The index of a level in a column, or -1. A column is indexed when it is first used. */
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

  constructor(model: Model) {
    this.model = model;
    this.scores = new Float64Array(model.classes.length);
    this.probabilities = new Float64Array(model.classes.length);
    this.fitted = this.scores.subarray(model.classes.length - model.intercepts.length);
  }

  score(input: Input): void {
    const { fitted, model } = this;
    fitted.set(model.intercepts);
    this.hasEvidence = model.text?.scorer.addScores(input.texts, fitted) ?? false;
    this.forEachFeature(input, (_column, at, value, present) => {
      for (let k = 0; k < fitted.length; k++) fitted[k] += value * model.weights[at + k];
      if (present) this.hasEvidence = true;
    });
    this.logNormalizer = softmax(this.scores, this.probabilities);
  }

  /** What each word and column of the last input adds to a label's log odds against its rivals, the likelier the more. */
  reasons(input: Input, label: number): Reason[] {
    const { model, scores } = this;
    const byClass = new Float64Array(scores.length);
    softmax(scores.with(label, -Infinity), byClass);
    const contrast = byClass.map((share, k) => (k === label ? 1 : -share)).subarray(scores.length - this.fitted.length);
    const reasons = model.text?.scorer.reasons(input.texts, contrast) ?? [];
    this.forEachFeature(input, (feature, at, value) => {
      const contribution = value * contrast.reduce((sum, share, k) => sum + share * model.weights[at + k], 0);
      reasons.push({ feature, contribution });
    });
    return reasons;
  }

  /** Visits the one feature that each number and category column sets; `at` is where its weights start. */
  private forEachFeature(
    input: Input,
    visit: (column: string, at: number, value: number, present: boolean) => void,
  ): void {
    const { numbers, categories } = this.model;
    const vectors = this.fitted.length;
    let at = 0;
    for (let j = 0; j < numbers.length; j++) {
      const { name, mean, deviation, missing } = numbers[j];
      const value = (input.numbers[j] - mean) / deviation;
      if (!Number.isNaN(value)) visit(name, at, Math.max(-LARGEST_FEATURE, Math.min(value, LARGEST_FEATURE)), true);
      else if (missing) visit(name, at + vectors, 1, false);
      at += missing ? 2 * vectors : vectors;
    }
    for (let j = 0; j < categories.length; j++) {
      const { name, levels } = categories[j];
      const level = input.levels[j];
      if (level >= 0) visit(name, at + level * vectors, 1, levels[level] !== null);
      at += levels.length * vectors;
    }
  }
}
