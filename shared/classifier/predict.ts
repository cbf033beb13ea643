// From scores to the prediction that a user reads.
import { type Base, natsPerUnit } from "../information/proportions.ts";
import { invalid } from "../refusal.ts";
import { setThreshold } from "./conformal.ts";
import type { Model, Reason } from "./model.ts";
import { type Input, Scorer } from "./scorer.ts";

export interface PredictOptions {
  /** How many labels `ranking` holds: 5 by default. */
  top?: number;
  /** Adds `set`, the labels that hold the truth this often. */
  coverage?: number;
  /** Adds `reasons`. */
  explain?: boolean;
  base?: Base;
}

export interface Prediction {
  label: string;
  probability: number;
  entropy: number;
  ranking: { label: string; probability: number }[];
  set?: string[];
  reasons?: Reason[];
  noEvidence?: boolean;
}

export const DEFAULT_TOP = 5;
export const MOST_REASONS = 5;
/** Up to this many, picking the best by insertion beats a sort. */
const FEW = 16;

const scorers = new WeakMap<Model, Scorer>();

/** Scoring never pauses, so all who use a model can share its scorer. */
export function scorerOf(model: Model): Scorer {
  const scorer = scorers.get(model) ?? new Scorer(model);
  scorers.set(model, scorer);
  return scorer;
}

export function predictor(model: Model, options: PredictOptions): (input: Input) => Prediction {
  const { classes } = model;
  const scorer = scorerOf(model);
  const { probabilities, scores } = scorer;
  const top = Math.min(options.top ?? DEFAULT_TOP, classes.length);
  const threshold = options.coverage === undefined ? undefined : thresholdFor(model, options.coverage);
  const unit = natsPerUnit(options.base);
  const ranked = (k: number): Prediction["ranking"][number] => ({ label: classes[k], probability: probabilities[k] });

  return (input) => {
    scorer.score(input);
    const inSet = threshold === undefined ? 0 : Math.max(1, countFrom(probabilities, threshold));
    const order = bestFirst(scores, Math.max(top, inSet));
    const prediction: Prediction = {
      label: classes[order[0]],
      probability: probabilities[order[0]],
      entropy: scorer.entropy(order[0]) / unit,
      ranking: (inSet > top ? order.slice(0, top) : order).map(ranked),
    };
    if (inSet > 0) prediction.set = order.slice(0, inSet).map((k) => classes[k]);
    if (options.explain) prediction.reasons = strongest(scorer.reasons(input, order[0]), unit);
    if (!scorer.hasEvidence) prediction.noEvidence = true;
    return prediction;
  };
}

function thresholdFor({ calibration }: Model, coverage: number): number {
  if (calibration) return setThreshold(calibration, coverage);
  const message =
    '"coverage" is calibrated on held-out rows, and this model has none: it was fitted with a given "l2", or on too ' +
    'few rows. Train it with "l2": "auto", which is the default.';
  throw invalid("coverage", message);
}

function countFrom(probabilities: Float64Array, threshold: number): number {
  let count = 0;
  for (let k = 0; k < probabilities.length; k++) if (probabilities[k] >= threshold) count++;
  return count;
}

/** The `count` classes with the highest scores. A tie goes to the earlier class. */
function bestFirst(scores: Float64Array, count: number): number[] {
  if (count > FEW) return [...scores.keys()].sort((a, b) => scores[b] - scores[a]).slice(0, count);
  const order = new Array<number>(count);
  for (let k = 0; k < scores.length; k++) {
    if (k >= count && scores[k] <= scores[order[count - 1]]) continue;
    let place = Math.min(k, count - 1);
    for (; place > 0 && scores[k] > scores[order[place - 1]]; place--) order[place] = order[place - 1];
    order[place] = k;
  }
  return order;
}

function strongest(reasons: Reason[], unit: number): Reason[] {
  return reasons
    .filter(({ contribution }) => contribution > 0)
    .sort((a, b) => b.contribution - a.contribution)
    .slice(0, MOST_REASONS)
    .map(({ feature, contribution }) => ({ feature, contribution: contribution / unit }));
}
