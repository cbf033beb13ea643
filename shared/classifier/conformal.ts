// Split conformal prediction: a set holds every label that is as probable as the true label usually was.
import type { Calibration } from "./model.ts";

const MOST_RANKS = 500;
/** Held-out scores are single precision, and a model keeps six digits. Shading by more keeps a tie inside the set. */
const SHADE = 1 - 1e-4;

/** From the probabilities that held-out rows gave their true labels. Entry j has the rank floor(j * rows / entries). */
export function calibrate(given: number[]): Calibration {
  const sorted = Float64Array.from(given).sort();
  const rows = sorted.length;
  const length = Math.min(rows, MOST_RANKS);
  const entry = (_: unknown, j: number): number =>
    Number((SHADE * sorted[Math.floor((j * rows) / length)]).toPrecision(6));
  return { rows, probabilities: Array.from({ length }, entry) };
}

/** The least probability of a label in the set. With too few rows to vouch for this coverage, it is 0. */
export function setThreshold({ rows, probabilities }: Calibration, coverage: number): number {
  // The allowance keeps 10 * (1 - 0.9) from rounding down to 0.
  const rank = Math.min(rows, Math.floor((rows + 1) * (1 - coverage) + 1e-9)) - 1;
  return rank < 0 ? 0 : probabilities[Math.floor((rank * probabilities.length) / rows)];
}
