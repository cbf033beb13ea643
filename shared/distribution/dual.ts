// The dual of "least divergence from the prior": log sum prior * exp(multipliers · features), or under bounds the sum
// of the potentials, plus a ridge for soft targets. Its gradient is the features' means.
import { multiply } from "../kernels/dense.ts";
import { type CurvatureWanted, type Objective, type Point, totalSize } from "../optimize/newton-objective.ts";
import { miss } from "../optimize/newton-step.ts";
import { addMultiple, inner } from "../optimize/vectors.ts";
import type { Task } from "../work/task.ts";
import { toFeatureSums, toIndicatorFactors } from "./conditional-shares.ts";
import {
  addDiagonal,
  addMatrix,
  addSampleSums,
  diagonalOf,
  hessianOf,
  sampledHessian,
  tilesPerSample,
} from "./curvature.ts";
import { type Problem, TOLERANCE } from "./problem.ts";
import { formsMatrix, type Rows, readingWork } from "./rows.ts";
import { LIGHTEST, MASS, POTENTIAL, SHIFT, weigh } from "./tilt.ts";

export interface DualPoint extends Point {
  /** Of the features. */
  means: Float64Array;
  /** What a cell's log prior + z exceeds its log probability by. 0 under bounds, where a line does that job. */
  logNormalizer: number;
  /** The same in two parts, which lose no digits: a probability is exp(log prior + z - shift) / mass. */
  shift: number;
  mass: number;
  /** From the prior, in nats. */
  divergence: number;
  /** The log of the least probability among the cells that may have any. */
  logLightest: number;
}

/** A level is held to its own share, but to no less than this, where rounding in the other levels would drown it. */
const SMALLEST_LEVEL_SCALE = 1e-3;
/** In a condition with less probability than this, cells that matter would underflow. */
export const FAINTEST_CONDITION = 1e-280;
/** A Hessian of less work costs less than the bookkeeping of another step. */
const CHEAP_CURVATURE = 2e4;

function curvatureWork({ lines, groups }: Problem): number {
  return lines.length ** 2 / 12 + groups.length * (lines.length + groups.length / 2);
}

export function dualOf(rows: Rows, problem: Problem): Objective<DualPoint> {
  const { sample, space, cholesky } = rows;
  const size = problem.lower.length;
  const work = sample.cells * curvatureWork(problem) + size ** 3 / 16;
  const mostCost = mostPrimalCost(problem, sample.logTotal - sample.logLightest);
  return {
    lower: problem.lower,
    upper: problem.upper,
    evaluate: (x, curvature) => evaluateDual(rows, problem, x, curvature),
    multiply: formsMatrix(problem) ? undefined : (at, vector) => multiplyByHessian(rows, problem, at, vector),
    // A job's passes wait on storage, so there a Hessian comes free with each.
    reusesCurvature: formsMatrix(problem) && sample.blocks.length === 0 && work > CHEAP_CURVATURE,
    curvatureCost: work / (sample.cells * readingWork(problem)),
    floor: (x) => -mostCost - 1 - TOLERANCE * totalSize(x),
    isCoarse: (point, share) => isCoarse(problem, point, share),
    space,
    cholesky,
  };
}

/** No distribution costs more than this, so by weak duality a dual below its negative has none that is feasible. */
function mostPrimalCost({ bounds, ridge, lower }: Problem, mostDivergence: number): number {
  let cost = Math.min(mostDivergence, Math.log(bounds?.max ?? Infinity));
  for (let j = 0; j < ridge.length; j++) if (ridge[j] > 0) cost += (1 + Math.abs(lower[j])) ** 2 / (2 * ridge[j]);
  // A far soft target costs so much that the rounding of the dual would otherwise cross the floor.
  return Math.max(cost, 0) * (1 + TOLERANCE);
}

/** Beside one far outlier, the other cells' features are tiny, and a miss that is tiny in the range still matters. */
function isCoarse(problem: Problem, { x, gradient, curvature }: DualPoint, share: number): boolean {
  if (problem.bounds || !curvature) return false;
  return problem.lines.some((_, j) => {
    const spread = Math.sqrt(curvature[j * x.length + j]);
    return spread > 0 && Math.abs(miss(problem, j, x[j], gradient[j])) > share * spread;
  });
}

export function* evaluateDual(rows: Rows, problem: Problem, x: Float64Array, wanted: CurvatureWanted): Task<DualPoint> {
  const { sums, first } = rows;
  const size = x.length;
  const matrix = (wanted === "rough" || wanted === "exact") && formsMatrix(problem);
  const second = matrix ? (size + 1) ** 2 : wanted === "none" ? 0 : size;
  toIndicatorFactors(problem, x, rows.table);
  const figures = [problem.bounds ? 0 : -Infinity, Infinity];
  const every = wanted === "rough" && matrix ? tilesPerSample(rows, problem) : 1;
  yield* rows.sum(problem, figures, second, matrix ? curvatureWork(problem) / every : 0, (tile) => {
    const bending = weigh(rows, problem, x, tile, first.length + second);
    rows.addFeatures(tile, tile.weights, first);
    if (second === 0 || (tile.from / tile.stride) % every !== 0) return;
    if (matrix) addMatrix(rows, problem, tile, bending);
    else addDiagonal(rows, tile, bending);
    if (every > 1) addSampleSums(rows, tile);
  });

  const mass = problem.bounds ? 1 : sums[MASS];
  const logNormalizer = sums[SHIFT] + Math.log(mass);
  const means = new Float64Array(size);
  for (let j = 0; j < size; j++) means[j] = first[j] / mass;
  toFeatureSums(problem, means);
  let value = problem.bounds ? sums[POTENTIAL] - 1 : logNormalizer;
  const divergence = inner(x, means) - value + (problem.bounds ? sums[MASS] - 1 : 0);
  let gradient = means;
  for (let j = 0; j < size; j++) {
    if (problem.ridge[j] === 0) continue;
    if (gradient === means) gradient = means.slice();
    gradient[j] += problem.ridge[j] * x[j];
    value += (problem.ridge[j] * x[j] * x[j]) / 2;
  }
  const sampled = every > 1;
  let curvature: Float64Array | undefined;
  if (matrix) curvature = sampled ? sampledHessian(rows, problem) : hessianOf(rows, problem, means, mass);
  else if (second > 0) curvature = diagonalOf(rows, problem, mass);
  const scales = scalesOf(problem, means);
  const logLightest = sums[LIGHTEST] - logNormalizer;
  return {
    x,
    value,
    gradient,
    scales,
    curvature,
    sampled,
    means,
    logNormalizer,
    shift: sums[SHIFT],
    mass,
    divergence,
    logLightest,
  };
}

/** A conditional feature is judged against its condition's probability, and a level against its share. */
function scalesOf({ lines, within, lower, ridge }: Problem, means: Float64Array): number[] {
  const scales: number[] = [];
  for (let j = 0; j < means.length; j++) {
    if (within[j] >= 0) scales.push(Math.max(means[within[j]], FAINTEST_CONDITION));
    else if (ridge[j] > 0) scales.push(Math.max(1, Math.abs(lower[j])));
    else scales.push(j < lines.length ? 1 : Math.max(lower[j], Math.min(means[j], 1), SMALLEST_LEVEL_SCALE));
  }
  return scales;
}

function* multiplyByHessian(rows: Rows, problem: Problem, at: DualPoint, vector: Float64Array): Task<Float64Array> {
  const { space, scores, first, table } = rows;
  const size = vector.length;
  toIndicatorFactors(problem, at.x, table);
  toIndicatorFactors(problem, vector, rows.spareTable);
  yield* rows.sum(problem, [at.logNormalizer], 0, 2 * problem.groups.length, (tile) => {
    const bending = weigh(rows, problem, at.x, tile, 0);
    rows.score(problem, tile, scores.fill(0), rows.spareTable);
    multiply(space, scores, scores, bending, tile.length);
    rows.addFeatures(tile, scores, first);
  });
  const product = toFeatureSums(problem, first.slice(0, size));
  if (!problem.bounds) addMultiple(product, at.means, -inner(at.means, vector));
  for (let j = 0; j < size; j++) product[j] += problem.ridge[j] * vector[j];
  return product;
}
