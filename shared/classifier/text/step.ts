// The step of dual coordinate ascent: one row's belief moves to its best, given all the others. Throughout,
//   weights = anchors - sum_i weight[i] * x[i] * (belief[i] - label[i]) / penalty.
import type { WeightMatrix } from "./matrix.ts";
import type { DualRows } from "./rows.ts";

/** The label's old probability guides the guess at a row's normaliser, and the estimate of its loss, down to this. */
const LEAST_GUIDE = 1e-3;

export class RowStep {
  /** Of the last row, as it was found: about what it added to the duality gap and to the objective. */
  gap = 0;
  objective = 0;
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

  /** Leaves alone the classes whose move would gain less than `leastGain`. Returns the work that it did. */
  improve(rows: DualRows, row: number, penalty: number, leastGain: number): number {
    const { matrix, belief, best, change, logs } = this;
    const { width } = matrix;
    const { kernels } = matrix.space;
    const label = rows.labels[row];
    const weight = rows.weights[row];
    const stiffness = (weight * rows.squares[row]) / penalty;
    belief.set(rows.beliefs.subarray(row * width, (row + 1) * width));
    const features = matrix.spell(rows, row);
    const scores = matrix.score();
    const labelScore = scores[label];
    const logBelief = Math.log(Math.max(belief[label], LEAST_GUIDE));
    const meanScore = kernels.solveRow(
      best.byteOffset,
      scores.byteOffset,
      belief.byteOffset,
      logs.byteOffset,
      width,
      stiffness,
      Math.log(stiffness),
      logBelief - labelScore,
    );
    // The label makes up for the classes that are left alone, so it must have that much to give.
    const least = Math.min(leastGain / weight, 0.1 / width) * best[label] * best[label];
    const gap = kernels.moveRow(belief.byteOffset, change.byteOffset, best.byteOffset, width, stiffness, least);
    belief[label] = Math.max(1 - this.othersOf(belief, label), 0);
    change[label] = -this.othersOf(change, label);
    rows.beliefs.set(belief, row * width);
    matrix.add(change, -weight / penalty);
    // At the optimum, penalty * |weights|² is the sum of the rows' margins. Far from it, `gap` overstates.
    this.objective = weight * ((labelScore - meanScore) / 2 - logBelief);
    this.gap = weight * Math.max(Math.min(gap, 1), 0);
    return features * (4 + width / 4) + 12 * width + 200;
  }

  /** Takes a row out of the weights, by putting its whole belief on its label. */
  forget(rows: DualRows, row: number, penalty: number): void {
    const { matrix, change } = this;
    const belief = rows.beliefs.subarray(row * matrix.width, (row + 1) * matrix.width);
    const label = rows.labels[row];
    change.set(belief);
    change[label] = -this.othersOf(change, label);
    if (change[label] === 0) return;
    belief.fill(0)[label] = 1;
    matrix.spell(rows, row);
    matrix.add(change, rows.weights[row] / penalty);
  }

  /** Clears the label's value and sums the rest. Near 1, the label's own probability is too coarse to work with. */
  private othersOf(values: Float32Array, label: number): number {
    values[label] = 0;
    return this.matrix.space.kernels.sumValues(values.byteOffset, this.matrix.width);
  }
}
