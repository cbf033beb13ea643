// What Newton's method asks of a function, and when it is content.
import type { Workspace } from "../kernels/workspace.ts";
import type { Task } from "../work/task.ts";
import type { Cholesky } from "./cholesky.ts";
import { miss, type Ranges } from "./newton-step.ts";

/** `rough` may come from a sample. */
export type CurvatureWanted = "none" | "diagonal" | "rough" | "exact";

export interface Point {
  x: Float64Array;
  value: number;
  gradient: Float64Array;
  /** For each variable, the size against which the miss of its derivative is judged. */
  scales: number[];
  /** The whole Hessian; or only its diagonal, where that was asked for or the objective has `multiply`. */
  curvature: Float64Array | undefined;
  /** Whether that is from a sample. */
  sampled: boolean;
}

export interface Objective<P extends Point> extends Ranges {
  evaluate(x: Float64Array, curvature: CurvatureWanted): Task<P>;
  /** The Hessian times a vector, where the matrix is too large to form. */
  multiply?: (at: P, vector: Float64Array) => Task<Float64Array>;
  /** Whether a Hessian costs more than the steps that a fresh one saves. */
  reusesCurvature: boolean;
  /** How many evaluations one Hessian costs. */
  curvatureCost: number;
  /** A value under this proves that there is no minimum. */
  floor(x: Float64Array): number;
  /** Whether a miss is more than `share` of the spread of the terms that make up its derivative. */
  isCoarse(point: P, share: number): boolean;
  space: Workspace;
  cholesky: Cholesky;
}

export const ERROR_GOAL = 1e-10;
/** Of the decrease that a step promises: the square of the distance to the optimum, in the Hessian's own measure. */
export const DECREASE_GOAL = 1e-18;

/** The largest miss of a derivative, over its scale. */
export function errorAt(ranges: Ranges, { x, gradient, scales }: Point): number {
  let error = 0;
  for (let j = 0; j < x.length; j++) error = Math.max(error, Math.abs(miss(ranges, j, x[j], gradient[j])) / scales[j]);
  return error;
}

export function totalSize(x: Float64Array): number {
  let sum = 0;
  for (let j = 0; j < x.length; j++) sum += Math.abs(x[j]);
  return sum;
}
