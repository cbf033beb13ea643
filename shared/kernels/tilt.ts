// The kernels of a distribution's rows, typed. Every array must come from the workspace that is passed with it.
import type { Lines } from "./dense.ts";
import type { Workspace } from "./workspace.ts";

/** Where a table begins within an array. */
function address(array: Float64Array, start: number): number {
  return array.byteOffset + 8 * start;
}

/** out[at...] = (a[from...] - centre) / (2 halfScale), and 0 where a is NaN. An odd length writes one value more. */
export function standardize(
  space: Workspace,
  out: Float64Array,
  at: number,
  a: Float64Array,
  from: number,
  { centre, halfScale }: { centre: number; halfScale: number },
  length: number,
): void {
  space.kernels.standardize(address(out, at), address(a, from), centre, halfScale, length);
}

/** out[0] = the least value above -Infinity, and out[1] = the greatest. NaN is passed over. */
export function extremes(space: Workspace, out: Float64Array, a: Float64Array, length: number): void {
  space.kernels.extremes(out.byteOffset, a.byteOffset, length);
}

/** out[i] += table[codes[i]] */
export function addLookups(
  space: Workspace,
  out: Float64Array,
  table: Float64Array,
  codes: Int32Array,
  length: number,
): void {
  space.kernels.addLookups(out.byteOffset, table.byteOffset, codes.byteOffset, length);
}

/** table[stride * codes[i] + c[i]] += a[i], for each c of the `later` lines of codes, which follow `apart` from each other. */
export function addByCodes(
  space: Workspace,
  table: Float64Array,
  stride: number,
  codes: Int32Array,
  later: number,
  apart: number,
  a: Float64Array,
  length: number,
): void {
  space.kernels.addByCodes(table.byteOffset, stride, codes.byteOffset, later, apart, a.byteOffset, length);
}

/** out[j] = a[j] * weights, value by value, with the stride of `a`. An odd length writes one value more. */
export function weighLines(space: Workspace, out: Float64Array, a: Lines, weights: Float64Array, length: number): void {
  space.kernels.weighLines(out.byteOffset, a.values.byteOffset, a.lines, a.stride, weights.byteOffset, length);
}

/** Brings a matrix into the cache in the order of its addresses, which memory serves twice as fast as line by line. */
export function prefetch(space: Workspace, { values, lines, stride }: Lines): void {
  space.kernels.touch(values.byteOffset, lines * stride);
}
