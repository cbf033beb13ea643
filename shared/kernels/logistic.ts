import type { Lines } from "./dense.ts";
import type { Workspace } from "./workspace.ts";

/**
 * Turns a line of scores for each class into weight * (probability - [the class is the label]), and returns the sum
 * of weight * -log probability(label). `length` is even. Of two classes, the first must score 0, and is left so.
 */
export function scoresToResiduals(
  space: Workspace,
  { values, lines, stride }: Lines,
  labels: Int32Array,
  weights: Float64Array,
  length: number,
): number {
  if (lines === 2) {
    return space.kernels.twoScoresToResiduals(values.byteOffset, stride, length, labels.byteOffset, weights.byteOffset);
  }
  return space.kernels.scoresToResiduals(
    values.byteOffset,
    lines,
    stride,
    length,
    labels.byteOffset,
    weights.byteOffset,
  );
}

/** out = the sum of the squares of the lines, value by value. An odd `length` is rounded up. */
export function sumSquares(space: Workspace, out: Float64Array, a: Lines, length: number): void {
  space.kernels.sumSquares(out.byteOffset, a.values.byteOffset, a.lines, a.stride, length);
}
