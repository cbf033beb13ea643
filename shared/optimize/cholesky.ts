import { addProducts } from "../kernels/dense.ts";
import type { Workspace } from "../kernels/workspace.ts";

/**
 * H = P L Lᵀ Pᵀ for a positive semi-definite H, with pivots chosen by how much of each variable's own curvature is
 * still unexplained. That choice ignores the variables' scales, and it reveals the rank.
 */
export interface Cholesky {
  size: number;
  rank: number;
  /** The variables in pivot order. Those from `rank` on depend on the ones before. */
  order: Int32Array;
  /** Line v holds the row of L that belongs to variable v. In the workspace. */
  factor: Float64Array;
  /** `size` values of the workspace, to work in. */
  scratch: Float64Array;
}

export function choleskyBytes(size: number): number {
  return 8 * size * size + 12 * size;
}

export function allocateCholesky(space: Workspace, size: number): Cholesky {
  return {
    size,
    rank: 0,
    order: space.array(Int32Array, size),
    factor: space.f64(size * size),
    scratch: space.f64(size),
  };
}

/**
 * Factors the matrix whose lower triangle is given, line by line. A variable is dependent once less than `tolerance`
 * of its diagonal is left, and so is one whose diagonal is not positive. Costs size³ / 6 multiply-adds.
 */
export function factorize(space: Workspace, into: Cholesky, lower: Float64Array, tolerance: number): void {
  const { size, order, factor, scratch: unexplained } = into;
  for (let v = 0; v < size; v++) {
    order[v] = v;
    unexplained[v] = lower[v * size + v];
  }
  for (into.rank = 0; into.rank < size; into.rank++) {
    const k = into.rank;
    let best = -1;
    let bestShare = tolerance;
    for (let position = k; position < size; position++) {
      const v = order[position];
      const diagonal = lower[v * size + v];
      if (diagonal > 0 && unexplained[v] > bestShare * diagonal) {
        best = position;
        bestShare = unexplained[v] / diagonal;
      }
    }
    if (best < 0) return;
    const pivot = order[best];
    order[best] = order[k];
    order[k] = pivot;
    const root = Math.sqrt(unexplained[pivot]);
    factor[pivot * size + k] = root;
    const pivotLine = factor.byteOffset + 8 * pivot * size;
    for (let position = k + 1; position < size; position++) {
      const v = order[position];
      const entry = v > pivot ? lower[v * size + pivot] : lower[pivot * size + v];
      const value = (entry - space.kernels.dot(factor.byteOffset + 8 * v * size, pivotLine, k)) / root;
      factor[v * size + k] = value;
      unexplained[v] -= value * value;
    }
  }
}

/** Overwrites `vector` with x such that H x = vector on the independent variables, and x = 0 on the others. */
export function solveFactored(space: Workspace, cholesky: Cholesky, vector: Float64Array): void {
  const { size, rank, order, factor, scratch } = cholesky;
  const { kernels } = space;
  for (let k = 0; k < rank; k++) {
    const line = order[k] * size;
    scratch[k] =
      (vector[order[k]] - kernels.dot(factor.byteOffset + 8 * line, scratch.byteOffset, k)) / factor[line + k];
  }
  vector.fill(0, 0, size);
  for (let k = rank - 1; k >= 0; k--) {
    const line = order[k] * size;
    const value = scratch[k] / factor[line + k];
    vector[order[k]] = value;
    kernels.addScaled(scratch.byteOffset, factor.byteOffset + 8 * line, -value, k);
  }
}

/** Columns factored together, so that nearly all the work is one product of matrices. */
const PANEL = 8;

/**
 * Several times quicker, with no pivoting, for a matrix that need only be near the truth: a preconditioner. It works
 * in place on `into.factor`, which must hold the negative of the lower triangle. Each diagonal entry first grows by
 * the share `ridge`, so that no variable is dependent.
 */
export function factorizeNegated(space: Workspace, into: Cholesky, ridge: number): void {
  const { size, order, factor, scratch: extra } = into;
  for (let v = 0; v < size; v++) {
    order[v] = v;
    extra[v] = -ridge * factor[v * size + v] || 1;
  }
  for (let first = 0; first < size; first += PANEL) {
    const end = Math.min(first + PANEL, size);
    const below = { values: factor.subarray(first * size), lines: size - first, stride: size };
    const panel = { ...below, values: factor.subarray(first * size + first) };
    addProducts(space, panel, below, { ...below, lines: end - first }, first);
    for (let k = first; k < end; k++) {
      let pivot = -factor[k * size + k];
      for (let j = first; j < k; j++) pivot -= factor[k * size + j] ** 2;
      const root = Math.sqrt(Math.max(pivot, 0) + extra[k]);
      factor[k * size + k] = root;
      const pivotLine = factor.byteOffset + 8 * (k * size + first);
      space.kernels.reduceColumn(pivotLine + 8 * size, size - k - 1, size, pivotLine, k - first, root);
    }
  }
  into.rank = size;
}
