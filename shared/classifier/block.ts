import { type Block, NO_FOLD, type Shape } from "./learner.ts";

/** Small enough for a job to load, and for the kernels to hold a copy of. Texts are not counted. */
const BLOCK_BYTES = 4e6;

export function bytesPerRow({ numberCount, levelCounts }: Shape): number {
  return 13 + 8 * numberCount + 4 * levelCounts.length;
}

export function rowsPerBlock(shape: Shape): number {
  return Math.ceil(BLOCK_BYTES / bytesPerRow(shape));
}

export function emptyBlock(rows: number, { numberCount, levelCounts }: Shape): Block {
  return {
    rows,
    labels: new Int32Array(rows),
    weights: new Float64Array(rows),
    folds: new Int8Array(rows).fill(NO_FOLD),
    numbers: new Float64Array(rows * numberCount),
    levels: new Int32Array(rows * levelCounts.length),
    texts: [],
  };
}

/** Copies these rows of a block without texts into another, from its row `at` on. */
export function copyRows(from: Block, rows: ArrayLike<number>, to: Block, at: number): void {
  const count = rows.length;
  for (const key of ["labels", "weights", "folds", "numbers", "levels"] as const) {
    const source = from[key];
    const target = to[key];
    for (let read = 0, write = at; read < source.length; read += from.rows, write += to.rows) {
      for (let i = 0; i < count; i++) target[write + i] = source[read + rows[i]];
    }
  }
}
