// Split conformal prediction: a set holds every label that is as probable as the true label usually was.
import type { HeldOut } from "./learner.ts";
import type { Calibration } from "./model.ts";

const MOST_RANKS = 500;
/** Held-out scores are single precision, and a model keeps six digits. Shading by more keeps a tie inside the set. */
const SHADE = 1 - 1e-4;

/**
 * From the probabilities that held-out rows gave their true labels. Entry j serves the rank floor(j * rows / entries).
 * Each row takes up ranks in proportion to its count.
 */
export function calibrate(given: number[], counts = given.map(() => 1)): Calibration {
  const rows = given.length;
  const order = Int32Array.from(given.keys()).sort((a, b) => given[a] - given[b]);
  const ranksPerCount = rows / counts.reduce((sum, count) => sum + count, 0);
  const length = Math.min(rows, MOST_RANKS);
  const probabilities: number[] = [];
  let ranks = 0;
  for (const row of order) {
    ranks += counts[row] * ranksPerCount;
    while (
      probabilities.length < length &&
      cautiousRank(Math.floor((probabilities.length * rows) / length), rows) + 0.5 < ranks
    ) {
      probabilities.push(Number((SHADE * given[row]).toPrecision(6)));
    }
  }
  return { rows, probabilities };
}

/**
 * One standard error lower. The final model is surer than those of the folds, also where it is wrong, and with few
 * rows for its features the plain rank covers a point or two less than was asked.
 */
function cautiousRank(rank: number, rows: number): number {
  return rank - Math.sqrt(rank * (1 - rank / rows));
}

/**
 * How many rows each held-out row stands for. One row of each class is never held out, so the others stand in for it,
 * or rare classes, which are the hard ones, would count for too little. `share` of the other rows were held out.
 */
export function standInCounts(folds: HeldOut[], classCount: number, share: number): number[] {
  const labels = folds.flatMap((fold) => Array.from(fold.labels));
  const held = new Int32Array(classCount);
  for (const label of labels) held[label]++;
  return labels.map((label) => 1 + share / held[label]);
}

/** The least probability of a label in the set. With too few rows to vouch for this coverage, it is 0. */
export function setThreshold({ rows, probabilities }: Calibration, coverage: number): number {
  // The allowance keeps 10 * (1 - 0.9) from rounding down to 0.
  const rank = Math.min(rows, Math.floor((rows + 1) * (1 - coverage) + 1e-9)) - 1;
  return rank < 0 ? 0 : probabilities[Math.floor((rank * probabilities.length) / rows)];
}
