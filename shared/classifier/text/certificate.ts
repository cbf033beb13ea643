// The duality gap: a bound, from one pass over the rows, on how far a fit's objective is above the least one.
//
// For beliefs q whose class totals equal the labels', and weights W with probabilities p,
//   gap = sum_i weight[i] KL(q[i] | p[i]) + |l2 W + sum_i weight[i] x[i] (q[i] - y[i])|² / (2 l2).
// The solver's beliefs miss those totals slightly, so the bound is taken at beliefs that are repaired to meet them.
import type { Task } from "../../work/task.ts";
import type { DualRows } from "./rows.ts";
import { type Certificate, type Fit, type Solver, scoringWork } from "./solver.ts";

interface Sums {
  loss: number;
  divergence: number;
  /** For each plain feature and class, sum_i weight[i] x[i] (q[i] - y[i]), and the same with p. */
  dualMisses: Float64Array;
  misses: Float64Array;
}

/** Each class that the beliefs overstate gives up a share of itself in every row, to the classes that they understate. */
interface Repair {
  gives: Float64Array;
  takes: Float64Array;
  /** The sum of the squared excesses. */
  squares: number;
}

function repairOf({ matrix, problem }: Solver, penalty: number): Repair {
  const { classWeights } = problem.shape;
  const excesses = classWeights.map((_, k) => ((matrix.anchors[k] - matrix.plain[k]) * penalty) / problem.scales[0]);
  const lack = excesses.reduce((sum, excess) => sum + Math.max(-excess, 0), 0);
  return {
    gives: excesses.map((excess, k) => (excess > 0 && lack > 0 ? excess / (classWeights[k] + excess) : 0)),
    takes: excesses.map((excess) => (excess < 0 ? -excess / lack : 0)),
    squares: excesses.reduce((sum, excess) => sum + excess * excess, 0),
  };
}

function repairRow(
  { gives, takes }: Repair,
  beliefs: Float32Array,
  first: number,
  label: number,
  q: Float64Array,
): void {
  let others = 0;
  for (let k = 0; k < q.length; k++) {
    q[k] = k === label ? 0 : beliefs[first + k];
    others += q[k];
  }
  q[label] = Math.max(1 - others, 0);
  let moved = 0;
  for (let k = 0; k < q.length; k++) moved += gives[k] * q[k];
  for (let k = 0; k < q.length; k++) q[k] += takes[k] * moved - gives[k] * q[k];
}

function sumRows(solver: Solver, fit: Fit, repair: Repair): Task<Sums> {
  const { matrix, problem } = solver;
  const { classCount, width } = matrix;
  const termCount = problem.vocabulary.keys.length;
  const [p, q] = [new Float64Array(classCount), new Float64Array(classCount)];
  const addRow = (sums: Sums, rows: DualRows, row: number): number => {
    const label = rows.labels[row];
    const weight = rows.weights[row];
    const scores = matrix.scoreByTerms(rows, row);
    const logNormalizer = solver.softmax(scores, p);
    repairRow(repair, rows.beliefs, row * width, label, q);
    let divergence = 0;
    for (let k = 0; k < classCount; k++) {
      divergence += p[k] - q[k] + (q[k] > 0 ? q[k] * (Math.log(q[k]) - scores[k] + logNormalizer) : 0);
    }
    sums.divergence += weight * divergence;
    sums.loss += weight * (logNormalizer - scores[label]);
    p[label] -= 1;
    q[label] -= 1;
    let entry = rows.starts[row + 1] - 1;
    for (; entry >= rows.starts[row] && rows.indexes[entry] >= termCount; entry--) {
      const feature = rows.indexes[entry] - termCount;
      const amount = (weight * rows.values[entry]) / problem.scales[feature];
      for (let k = 0; k < classCount; k++) {
        sums.dualMisses[feature * width + k] += amount * q[k];
        sums.misses[feature * width + k] += amount * p[k];
      }
    }
    return scoringWork(rows, row, width) + (15 + 2 * (rows.starts[row + 1] - entry)) * width;
  };
  const zeros = (): Float64Array => new Float64Array(matrix.plain.length);
  return solver.readDualRows(fit, () => ({ loss: 0, divergence: 0, dualMisses: zeros(), misses: zeros() }), addRow);
}

/** Of a fit to all rows, at the end of a pass and before its anchors move. */
export function* certify(solver: Solver, fit: Fit): Task<Certificate> {
  const { matrix, problem } = solver;
  const { penalty } = fit;
  yield* solver.restore(fit);
  const repair = repairOf(solver, penalty);
  const sums = yield* sumRows(solver, fit, repair);
  let weightSquares = 0;
  for (let i = 0; i < matrix.text.length; i++) weightSquares += matrix.text[i] * matrix.text[i];
  // The text weights agree with the beliefs, so only the repair counts against them.
  let missSquares = problem.greatestSquare * repair.squares;
  let largestMiss = 0;
  for (let i = 0; i < matrix.plain.length; i++) {
    const feature = Math.floor(i / matrix.width);
    const weight = feature === 0 ? 0 : matrix.plain[i] * problem.scales[feature];
    weightSquares += weight * weight;
    if (feature > 0) missSquares += (sums.dualMisses[i] + penalty * weight) ** 2;
    largestMiss = Math.max(largestMiss, Math.abs(sums.misses[i] + penalty * weight));
  }
  yield* solver.host.spend(matrix.learnt.length);
  return {
    objective: sums.loss + (penalty * weightSquares) / 2,
    gap: sums.divergence + missSquares / (2 * penalty),
    balanceResidual: largestMiss / problem.shape.classWeights.reduce((sum, weight) => sum + weight),
  };
}
