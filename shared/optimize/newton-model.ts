// The quadratic model of a Newton step: a matrix where it is small, and products with it where it is not.
import type { Workspace } from "../kernels/workspace.ts";
import type { Host } from "../work/host.ts";
import { ready, type Task } from "../work/task.ts";
import { type Cholesky, factorize, solveFactored } from "./cholesky.ts";
import { addMultiple, inner } from "./vectors.ts";

/** The Hessian with its damping. */
export interface Model {
  times(vector: Float64Array): Task<Float64Array>;
  /** Solves the equations of the variables that are `moving`, with the others held at 0. May overwrite `right`. */
  solve(right: Float64Array, moving: Int8Array): Task<Float64Array>;
}

/** A variable with less than this share of its curvature left over depends on the others, up to rounding. */
const DEPENDENT = 1e-14;
const MOST_CONJUGATE_STEPS = 400;

function product(matrix: Float64Array, vector: Float64Array): Float64Array {
  const size = vector.length;
  const result = new Float64Array(size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) result[i] += matrix[i * size + j] * vector[j];
  }
  return result;
}

function damp(result: Float64Array, vector: Float64Array, damping: ArrayLike<number>): Float64Array {
  for (let j = 0; j < result.length; j++) result[j] += damping[j] * vector[j];
  return result;
}

/** Factors the part of a symmetric matrix that belongs to the `moving` variables, with `damping` on its diagonal. */
export function factorizePart(
  space: Workspace,
  into: Cholesky,
  matrix: Float64Array,
  damping: ArrayLike<number>,
  moving: Int8Array,
): void {
  const size = moving.length;
  const diagonal: number[] = [];
  for (let j = 0; j < size; j++) {
    diagonal.push(matrix[j * size + j]);
    matrix[j * size + j] = moving[j] ? diagonal[j] + damping[j] : 0;
  }
  into.size = size;
  factorize(space, into, matrix, DEPENDENT);
  for (let j = 0; j < size; j++) matrix[j * size + j] = diagonal[j];
}

export class MatrixModel implements Model {
  private readonly space: Workspace;
  private readonly cholesky: Cholesky;
  private readonly hessian: Float64Array;
  private readonly damping: ArrayLike<number>;
  private readonly host: Host;

  constructor(space: Workspace, cholesky: Cholesky, hessian: Float64Array, damping: ArrayLike<number>, host: Host) {
    this.host = host;
    this.space = space;
    this.cholesky = cholesky;
    this.hessian = hessian;
    this.damping = damping;
  }

  times(vector: Float64Array): Task<Float64Array> {
    return ready(damp(product(this.hessian, vector), vector, this.damping));
  }

  *solve(right: Float64Array, moving: Int8Array): Task<Float64Array> {
    yield* this.host.spend(right.length ** 2 * (8 + right.length / 16));
    factorizePart(this.space, this.cholesky, this.hessian, this.damping, moving);
    solveFactored(this.space, this.cholesky, right);
    return right;
  }
}

/** The BFGS update, in place: the least change after which the matrix maps `step` to the gradient's `change`. */
export function learnCurvature(hessian: Float64Array, step: Float64Array, change: Float64Array): void {
  const size = step.length;
  const expected = product(hessian, step);
  const before = inner(step, expected);
  const after = inner(step, change);
  if (!(before > 0 && after > 0)) return;
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) {
      hessian[i * size + j] += (change[i] * change[j]) / after - (expected[i] * expected[j]) / before;
    }
  }
}

/** Conjugate gradients, preconditioned by the diagonal, until the remainder has shrunk to `accuracy` of itself. */
export function productModel(
  multiply: (vector: Float64Array) => Task<Float64Array>,
  diagonal: Float64Array,
  damping: ArrayLike<number>,
  accuracy: number,
  host: Host,
): Model {
  function* times(vector: Float64Array): Task<Float64Array> {
    return damp(yield* multiply(vector), vector, damping);
  }
  function* solve(right: Float64Array, moving: Int8Array): Task<Float64Array> {
    const precondition = (vector: Float64Array): Float64Array =>
      vector.map((value, j) => (moving[j] ? value / (diagonal[j] + damping[j]) : 0));
    const heading = precondition(right);
    const initial = inner(right, heading);
    const start = { solution: new Float64Array(right.length), left: right, heading, size: initial, steps: 0 };
    const { solution } = yield* host.iterate(
      () => ready(start),
      function* (state) {
        const bent = yield* times(state.heading);
        const length = state.size / inner(state.heading, bent);
        if (!(length > 0 && length < Infinity)) return true;
        addMultiple(state.solution, state.heading, length);
        addMultiple(state.left, bent, -length);
        const next = precondition(state.left);
        const size = inner(state.left, next);
        addMultiple(next, state.heading, size / state.size);
        Object.assign(state, { heading: next, size });
        return size <= accuracy ** 2 * initial || ++state.steps >= MOST_CONJUGATE_STEPS;
      },
    );
    return solution;
  }
  return { times, solve };
}
