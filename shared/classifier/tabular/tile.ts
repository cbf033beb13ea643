// A few hundred rows where the kernels can reach them.
import type { Lines } from "../../kernels/dense.ts";
import type { Workspace } from "../../kernels/workspace.ts";
import { type Block, NO_FOLD } from "../learner.ts";
import type { Design } from "./design.ts";

export interface Tile {
  /** Where it starts in its block. */
  first: number;
  rows: number;
  /** A line of ones, then the numbers. */
  dense: Lines;
  /** Of `dense`, for the kernels. */
  address: number;
  /** A line for each category column, counted from the first number. */
  levels: Int32Array;
  labels: Int32Array;
  /** 0 for a row that is held out. */
  weights: Float64Array;
  /** Room for a figure of each row, which is kept until other rows are loaded, and what it was worked out for. */
  importance: Float64Array;
  weighedFor?: object;
}

export function newTile(space: Workspace, { dense, categories }: Design, index: number, stride: number): Tile {
  const values = space.unzeroed(Float64Array, dense * stride).fill(1, 0, stride);
  return {
    first: index * stride,
    rows: 0,
    dense: { values, lines: dense, stride },
    address: values.byteOffset,
    levels: space.unzeroed(Int32Array, categories * stride),
    labels: space.array(Int32Array, stride),
    weights: space.unzeroed(Float64Array, stride),
    importance: space.unzeroed(Float64Array, stride),
    weighedFor: undefined,
  };
}

export function fillTile(tile: Tile, { rows: blockRows, labels, numbers, levels }: Block): void {
  const { first, dense } = tile;
  const rows = Math.min(dense.stride, blockRows - first);
  tile.rows = rows;
  tile.weighedFor = undefined;
  tile.labels.set(labels.subarray(first, first + rows));
  for (let from = first, to = dense.stride; from < numbers.length; from += blockRows, to += dense.stride) {
    dense.values.set(numbers.subarray(from, from + rows), to);
  }
  for (let from = first, to = 0; from < levels.length; from += blockRows, to += dense.stride) {
    tile.levels.set(levels.subarray(from, from + rows), to);
  }
}

export function setWeights({ first, rows, weights }: Tile, block: Block, fold: number): void {
  weights.fill(0, rows).set(block.weights.subarray(first, first + rows));
  if (fold !== NO_FOLD) for (let i = 0; i < rows; i++) if (block.folds[first + i] === fold) weights[i] = 0;
}
