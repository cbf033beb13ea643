// Rows as the solver holds them: sparse over the terms, and each with a distribution over the classes.
import type { Block, Shape } from "../learner.ts";
import type { SparseRows } from "./spelling.ts";

/** An index past the terms is a plain feature: the intercept, then the numbers and levels, each times its scale. */
export interface Rows extends SparseRows {
  count: number;
  labels: Int32Array;
  weights: Float64Array;
  folds: Int8Array;
  /** The squared length of each row's feature vector. */
  squares: Float32Array;
  /** As `findTwins` lists them. */
  twins: Int32Array;
}

/** What a pass changes. A job stores it apart from the rows, which it then writes only once. */
export interface Duals {
  /** The dual variables: `width` probabilities for each row. */
  beliefs: Float32Array;
  /** About the square root of what each row added to the duality gap, when it was last visited. */
  needs: Float32Array;
}

export type DualRows = Rows & Duals;

/** With all its belief on its label, a row adds nothing to the weights. */
export function firstDuals({ count, labels }: Rows, width: number): Duals {
  const beliefs = new Float32Array(count * width);
  for (let row = 0; row < count; row++) beliefs[row * width + labels[row]] = 1;
  return { beliefs, needs: new Float32Array(count) };
}

/** The classes, padded to whole SIMD vectors. */
export function widthOf({ classCount }: Shape): number {
  return 4 * Math.ceil(classCount / 4);
}

export function rowsBytes(count: number, entries: number, width: number): number {
  return count * (25 + 4 * width) + 8 * entries;
}

/** Visits a row's plain features that are not 0. The intercept is feature 0. */
export function visitPlain(
  shape: Shape,
  block: Block,
  row: number,
  visit: (feature: number, value: number) => void,
): void {
  visit(0, 1);
  for (let feature = 0; feature < shape.numberCount; feature++) {
    const value = block.numbers[feature * block.rows + row];
    if (value !== 0) visit(1 + feature, value);
  }
  for (let column = 0; column < shape.levelCounts.length; column++)
    visit(1 + block.levels[column * block.rows + row], 1);
}
