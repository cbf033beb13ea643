// What held-out rows say of a fit.
import { addPrediction, emptyScorecard, type Scores, scoresOf } from "../information/scorecard.ts";
import type { HeldOut } from "./learner.ts";
import { softmax } from "./softmax.ts";

type Visitor = (probabilities: Float64Array, label: number, weight: number, logLoss: number) => void;

function forEachRow(folds: HeldOut[], classCount: number, visit: Visitor): void {
  const probabilities = new Float64Array(classCount);
  for (const { labels, weights, scores } of folds) {
    for (let row = 0; row < labels.length; row++) {
      const own = scores.subarray(row * classCount, (row + 1) * classCount);
      const logLoss = softmax(own, probabilities) - own[labels[row]];
      visit(probabilities, labels[row], weights[row], logLoss);
    }
  }
}

/** The cross entropy times the effective number of rows: a log likelihood, whatever the scale of the weights. */
export function heldOutLoss(folds: HeldOut[], classCount: number): number {
  let loss = 0;
  let total = 0;
  let squares = 0;
  forEachRow(folds, classCount, (_probabilities, _label, weight, logLoss) => {
    loss += weight * logLoss;
    total += weight;
    squares += weight * weight;
  });
  return squares > 0 ? (loss * total) / squares : 0;
}

export function heldOutScores(folds: HeldOut[], classes: string[]): Scores {
  const card = emptyScorecard(classes.length);
  forEachRow(folds, classes.length, (...prediction) => addPrediction(card, ...prediction));
  return scoresOf(card, classes);
}

/** For each row, the probability that its true label got. */
export function truthProbabilities(folds: HeldOut[], classCount: number): number[] {
  const given: number[] = [];
  forEachRow(folds, classCount, (probabilities, label) => given.push(probabilities[label]));
  return given;
}
