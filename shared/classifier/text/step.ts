// The step of dual coordinate ascent: one row's distribution moves to its best, given all the others.
import type { WeightMatrix } from "./matrix.ts";
import type { Rows } from "./rows.ts";

/** What a pass has seen so far. Each row is judged as it is reached, so both figures lag behind the fit. */
export interface Estimate {
  gap: number;
  objective: number;
}

/** The first guess at a row's normaliser comes from its label's old probability, if that is at least this. */
const LEAST_GUIDE = 1e-3;

/** The weights are always -sum_i weight[i] * x[i] * (belief[i] - label[i]) / l2, plus the plain features' anchors. */
export class RowStep {
  private readonly matrix: WeightMatrix;
  private readonly belief: Float32Array;
  private readonly best: Float32Array;
  private readonly change: Float32Array;
  private readonly logs: Float32Array;

  static bytes(width: number): number {
    return 5 * 4 * width;
  }

  constructor(matrix: WeightMatrix) {
    this.matrix = matrix;
    [this.belief, this.best, this.change, this.logs] = [1, 1, 1, 2].map((arrays) =>
      matrix.space.array(Float32Array, arrays * matrix.width),
    );
  }

  /** Leaves alone the classes whose move would gain less than `leastGain`. Returns how many features the row has. */
  improve(rows: Rows, row: number, l2: number, leastGain: number, estimate: Estimate): number {
    const { matrix, belief, best, change, logs } = this;
    const { width } = matrix;
    const { kernels } = matrix.space;
    const label = rows.labels[row];
    const weight = rows.weights[row];
    const stiffness = (weight * rows.squares[row]) / l2;
    const features = matrix.spell(rows, row);
    const scores = matrix.score();
    let margin = scores[label];
    for (let k = 0; k < matrix.classCount; k++) {
      belief[k] = rows.beliefs[row * width + k];
      margin -= belief[k] * scores[k];
    }
    const logBelief = Math.log(Math.max(belief[label], LEAST_GUIDE));
    const guess = logBelief - scores[label];
    kernels.solveRow(
      best.byteOffset,
      scores.byteOffset,
      belief.byteOffset,
      logs.byteOffset,
      width,
      stiffness,
      Math.log(stiffness),
      guess,
    );
    // The label makes up for the classes that are left alone, so it must have that much to give.
    const least = Math.min(leastGain / weight, 0.1 / width) * best[label] ** 2;
    const gap = kernels.moveRow(belief.byteOffset, change.byteOffset, best.byteOffset, width, stiffness, least);
    change[label] = 0;
    change[label] = -kernels.sumValues(change.byteOffset, width);
    belief[label] = 0;
    belief[label] = Math.max(1 - kernels.sumValues(belief.byteOffset, width), 0);
    rows.beliefs.set(belief, row * width);
    matrix.add(change, -weight / l2);
    // At the optimum l2 |W|² is the sum of the margins. Far from it, the variance overstates a divergence.
    estimate.objective += weight * (margin / 2 - logBelief);
    estimate.gap += weight * Math.min(gap, 1);
    return features;
  }

  /** Takes a row out of the weights, by putting its whole belief on its label. */
  forget(rows: Rows, row: number, l2: number): void {
    const { matrix, change } = this;
    const belief = rows.beliefs.subarray(row * matrix.width, (row + 1) * matrix.width);
    const label = rows.labels[row];
    change.set(belief);
    change[label] = 0;
    change[label] = -matrix.space.kernels.sumValues(change.byteOffset, matrix.width);
    if (change[label] === 0) return;
    belief.fill(0)[label] = 1;
    matrix.spell(rows, row);
    matrix.add(change, rows.weights[row] / l2);
  }
}

/** Draws every belief towards its label, leaving `share` of the difference. */
export function shrinkBeliefs(rows: Rows, width: number, share: number): void {
  const { beliefs, labels } = rows;
  for (let i = 0; i < beliefs.length; i++) beliefs[i] *= share;
  for (let row = 0; row < rows.count; row++) beliefs[row * width + labels[row]] += 1 - share;
}
