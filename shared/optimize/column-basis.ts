import { addMultiple, inner } from "./vectors.ts";

/**
 * A = Q R for independent columns that come and go. Q is square and orthogonal, so the part of a vector that the
 * columns do not span is known to full accuracy however small it is. Plain data.
 */
export interface ColumnBasis {
  /** The columns of Q. The first `columns.length` span the columns. */
  axes: Float64Array[];
  columns: Float64Array[];
  /** The columns of R. */
  triangle: Float64Array[];
}

export function emptyBasis(size: number): ColumnBasis {
  const axes = Array.from({ length: size }, (_, i) => new Float64Array(size).fill(1, i, i + 1));
  return { axes, columns: [], triangle: [] };
}

/** Qᵀ vector */
export function coordinates({ axes }: ColumnBasis, vector: Float64Array): Float64Array {
  const result = new Float64Array(axes.length);
  for (let i = 0; i < axes.length; i++) result[i] = inner(axes[i], vector);
  return result;
}

/** The part of a vector that is orthogonal to every column, from its coordinates. */
export function remainder({ axes, columns }: ColumnBasis, along: Float64Array): Float64Array {
  const result = new Float64Array(axes.length);
  for (let i = columns.length; i < axes.length; i++) addMultiple(result, axes[i], along[i]);
  return result;
}

/** The combination of the columns that is nearest to a vector, from its coordinates. */
export function combination({ triangle }: ColumnBasis, along: Float64Array): number[] {
  const factors = Array.from(along.subarray(0, triangle.length));
  for (let k = triangle.length - 1; k >= 0; k--) {
    factors[k] /= triangle[k][k];
    for (let i = 0; i < k; i++) factors[i] -= factors[k] * triangle[k][i];
  }
  return factors;
}

export function addColumn(basis: ColumnBasis, column: Float64Array): void {
  const position = basis.columns.length;
  basis.columns.push(column);
  basis.triangle.push(coordinates(basis, column));
  for (let i = basis.axes.length - 2; i >= position; i--) rotate(basis, i, position);
}

export function removeColumn(basis: ColumnBasis, position: number): void {
  basis.columns.splice(position, 1);
  basis.triangle.splice(position, 1);
  for (let k = position; k < basis.columns.length; k++) rotate(basis, k, k);
}

/** Turns axes i and i + 1 so that column `from` of R has nothing along the second. */
function rotate({ axes, triangle }: ColumnBasis, i: number, from: number): void {
  if (triangle[from][i + 1] === 0) return;
  const length = Math.hypot(triangle[from][i], triangle[from][i + 1]);
  const cos = triangle[from][i] / length;
  const sin = triangle[from][i + 1] / length;
  for (let k = from; k < triangle.length; k++) {
    const first = triangle[k][i];
    triangle[k][i] = cos * first + sin * triangle[k][i + 1];
    triangle[k][i + 1] = k === from ? 0 : cos * triangle[k][i + 1] - sin * first;
  }
  const upper = axes[i];
  const lower = axes[i + 1];
  for (let j = 0; j < upper.length; j++) {
    const first = upper[j];
    upper[j] = cos * first + sin * lower[j];
    lower[j] = cos * lower[j] - sin * first;
  }
}
