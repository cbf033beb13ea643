// The dense kernels, typed. Every array must come from the workspace that is passed with it.
import type { Workspace } from "./workspace.ts";

/** A matrix whose lines start `stride` values apart. A table's feature is a line, and its rows run along it. */
export interface Lines {
  values: Float64Array;
  lines: number;
  stride: number;
}

export function dot(space: Workspace, a: Float64Array, b: Float64Array, length = a.length): number {
  return space.kernels.dot(a.byteOffset, b.byteOffset, length);
}

/** out += factor * a */
export function addScaled(
  space: Workspace,
  out: Float64Array,
  a: Float64Array,
  factor: number,
  length = a.length,
): void {
  space.kernels.addScaled(out.byteOffset, a.byteOffset, factor, length);
}

/** out = a * b, value by value */
export function multiply(
  space: Workspace,
  out: Float64Array,
  a: Float64Array,
  b: Float64Array,
  length = a.length,
): void {
  space.kernels.multiply(out.byteOffset, a.byteOffset, b.byteOffset, length);
}

/** out = exp(a - shift), for a - shift <= 709. Results below the smallest normal double are 0. */
export function expShifted(
  space: Workspace,
  out: Float64Array,
  a: Float64Array,
  shift: number,
  length = a.length,
): void {
  space.kernels.expShifted(out.byteOffset, a.byteOffset, shift, length);
}

/** out[i][j] += a[i] · b[j], over the first `length` values. With `lower`, only the entries j <= i are right. */
export function addProducts(space: Workspace, out: Lines, a: Lines, b: Lines, length: number, lower = false): void {
  space.kernels.addProducts(
    out.values.byteOffset,
    out.stride,
    a.values.byteOffset,
    a.lines,
    a.stride,
    b.values.byteOffset,
    b.lines,
    b.stride,
    length,
    lower,
  );
}

/** out += sum_j factors[j] * a[j], over the first `length` values */
export function addCombination(
  space: Workspace,
  out: Float64Array,
  factors: Float64Array,
  a: Lines,
  length: number,
): void {
  space.kernels.addCombination(out.byteOffset, factors.byteOffset, a.values.byteOffset, a.lines, a.stride, length);
}
