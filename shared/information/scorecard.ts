import { entropy } from "./entropy.ts";
import { type Base, natsPerUnit } from "./proportions.ts";

const BINS = 10;
/** Enough to see the pattern of mistakes, and few enough to keep an answer short. */
const MOST_CONFUSIONS = 1000;

interface Tally {
  rows: number;
  weight: number;
  /** The weight of the rows that were predicted rightly. */
  right: number;
}

/** Running sums over predictions, as plain data. Each sum is weighted. */
export interface Scorecard {
  all: Tally;
  /** The weight of rows whose label is one of the classes. */
  known: number;
  logLoss: number;
  entropy: number;
  entropyWhereRight: number;
  squaredError: number;
  bins: (Tally & { confidence: number })[];
  /** By true label; `predicted` is the weight of the rows given this label. */
  classes: (Tally & { predicted: number })[];
  /** Rows, by truth * classes + prediction. */
  mistakes: Map<number, number>;
}

export interface Scores {
  rows: number;
  accuracy: number;
  crossEntropy: number;
  meanEntropy: number;
  confidenceLoss: number;
  brier: number;
  calibrationError: number;
  calibration: { from: number; to: number; rows: number; confidence: number; accuracy: number }[];
  byClass: { label: string; rows: number; precision: number | null; recall: number | null }[];
  confusions: { label: string; predicted: string; rows: number }[];
}

export function emptyScorecard(classCount: number): Scorecard {
  return {
    all: { rows: 0, weight: 0, right: 0 },
    known: 0,
    logLoss: 0,
    entropy: 0,
    entropyWhereRight: 0,
    squaredError: 0,
    bins: Array.from({ length: BINS }, () => ({ rows: 0, weight: 0, right: 0, confidence: 0 })),
    classes: Array.from({ length: classCount }, () => ({ rows: 0, weight: 0, right: 0, predicted: 0 })),
    mistakes: new Map(),
  };
}

/**
 * `truth` is the label's class, or -1 for a label that is none of them. A tie goes to the first class. Pass `logLoss`,
 * -log p(truth), where it is known from scores: a probability that underflowed to 0 would make it infinite.
 */
export function addPrediction(
  card: Scorecard,
  probabilities: ArrayLike<number>,
  truth: number,
  weight = 1,
  logLoss?: number,
): void {
  if (weight === 0) return;
  let best = 0;
  let squaredError = truth < 0 ? 1 : 0;
  for (let k = 0; k < probabilities.length; k++) {
    if (probabilities[k] > probabilities[best]) best = k;
    const error = probabilities[k] - (k === truth ? 1 : 0);
    squaredError += error * error;
  }
  const right = best === truth ? weight : 0;
  const nats = entropy(probabilities);
  const bin = card.bins[Math.min(BINS - 1, Math.floor(probabilities[best] * BINS))];
  tally(card.all, weight, right);
  tally(bin, weight, right);
  bin.confidence += weight * probabilities[best];
  card.entropy += weight * nats;
  card.entropyWhereRight += right * nats;
  card.squaredError += weight * squaredError;
  card.classes[best].predicted += weight;
  if (truth < 0) return;
  tally(card.classes[truth], weight, right);
  card.known += weight;
  card.logLoss += weight * (logLoss ?? -Math.log(probabilities[truth]));
  if (best === truth) return;
  const pair = truth * card.classes.length + best;
  card.mistakes.set(pair, (card.mistakes.get(pair) ?? 0) + 1);
}

function tally(into: Tally, weight: number, right: number): void {
  into.rows++;
  into.weight += weight;
  into.right += right;
}

/** The card must hold a row whose label is one of the classes. `penalty` is in the unit of `base`. */
export function scoresOf(
  card: Scorecard,
  classes: readonly string[],
  { penalty, base }: { penalty?: number; base?: Base } = {},
): Scores {
  const unit = natsPerUnit(base);
  const { rows, weight, right } = card.all;
  const wrongShare = (weight - right) / weight;
  return {
    rows,
    accuracy: right / weight,
    crossEntropy: card.logLoss / card.known / unit,
    meanEntropy: card.entropy / weight / unit,
    confidenceLoss: card.entropyWhereRight / weight / unit + wrongShare * (penalty ?? Math.log(classes.length) / unit),
    brier: card.squaredError / weight,
    calibrationError: card.bins.reduce((sum, bin) => sum + Math.abs(bin.confidence - bin.right), 0) / weight,
    calibration: card.bins
      .map((bin, index) => ({
        from: index / BINS,
        to: (index + 1) / BINS,
        rows: bin.rows,
        confidence: bin.confidence / bin.weight,
        accuracy: bin.right / bin.weight,
      }))
      .filter((bin) => bin.rows > 0),
    byClass: card.classes.map((tallied, k) => ({
      label: classes[k],
      rows: tallied.rows,
      precision: tallied.predicted > 0 ? tallied.right / tallied.predicted : null,
      recall: tallied.weight > 0 ? tallied.right / tallied.weight : null,
    })),
    confusions: [...card.mistakes]
      .sort(([pairA, rowsA], [pairB, rowsB]) => rowsB - rowsA || pairA - pairB)
      .slice(0, MOST_CONFUSIONS)
      .map(([pair, mistakes]) => ({
        label: classes[Math.floor(pair / classes.length)],
        predicted: classes[pair % classes.length],
        rows: mistakes,
      })),
  };
}
