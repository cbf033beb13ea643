// Holds one block of rows where the kernels can reach it, in tiles small enough to stay in the cache.
import { addProducts, type Lines } from "../../kernels/dense.ts";
import { scoresToResiduals } from "../../kernels/logistic.ts";
import type { Workspace } from "../../kernels/workspace.ts";
import type { Host, Kept } from "../../work/host.ts";
import type { Task } from "../../work/task.ts";
import { type Block, NO_FOLD } from "../learner.ts";
import { type Design, rowWork } from "./design.ts";

export interface Tile {
  /** Where it starts in its block. */
  first: number;
  rows: number;
  /** A line of ones, then the numbers. */
  dense: Lines;
  /** A line for each category column, counted from the first number. */
  levels: Int32Array;
  labels: Int32Array;
  /** 0 for a row that is held out. */
  weights: Float64Array;
  /** Room for a figure of each row, which is kept until other rows are loaded, and what it was worked out for. */
  importance: Float64Array;
  weighedFor?: object;
}

/** Scores of a tile, which should fit the first cache. */
const TILE_SCORES = 4000;

/** An odd number of cache lines, so that a tile's lines do not compete for the same places in the cache. */
function tileStride({ classCount }: Design, blockRows: number): number {
  const rows = Math.min(248, blockRows, TILE_SCORES / classCount);
  return 8 * (Math.ceil(rows / 8) | 1);
}

export function tilesBytes(design: Design, blockRows: number): number {
  const stride = tileStride(design, blockRows);
  const perRow = 20 + 8 * design.dense + 4 * design.categories;
  return (blockRows + stride) * perRow + 8 * stride * (design.classCount + 1) + 16 * design.variables;
}

export class Tiles {
  readonly design: Design;
  readonly space: Workspace;
  readonly stride: number;
  /** The most rows that a block has. */
  readonly capacity: number;
  /** One line for each class, for the tile in hand: its scores, and then its residuals. */
  readonly scores: Lines;
  /** See `findVariances`. */
  readonly variances: Float64Array;
  /** The point at which rows are scored. */
  readonly point: Float64Array;
  /** Where `addSums` adds up. */
  readonly sums: Float64Array;
  /** The lines of `scores` that have a vector. */
  private readonly fitted: Lines;
  private readonly all: Tile[] = [];
  private loaded?: { kept: Kept<Block>; block: Block; tiles: Tile[]; fold?: number };

  constructor(space: Workspace, design: Design, blockRows: number) {
    const { classCount, vectors, dense, categories, variables } = design;
    const stride = tileStride(design, blockRows);
    this.design = design;
    this.space = space;
    this.stride = stride;
    this.capacity = blockRows;
    this.scores = { values: space.f64(classCount * stride), lines: classCount, stride };
    this.fitted = { values: this.scores.values.subarray((classCount - vectors) * stride), lines: vectors, stride };
    this.variances = space.f64(stride);
    this.point = space.f64(variables);
    this.sums = space.f64(variables);
    for (let first = 0; first < blockRows; first += stride) {
      this.all.push({
        first,
        rows: 0,
        dense: { values: space.f64(dense * stride).fill(1, 0, stride), lines: dense, stride },
        levels: space.array(Int32Array, categories * stride),
        labels: space.array(Int32Array, stride),
        weights: space.f64(stride),
        importance: space.f64(stride),
      });
    }
  }

  /** Visits each tile of a block, with the rows of `fold` given no weight. */
  *visit(kept: Kept<Block>, fold: number, host: Host, visitor: (tile: Tile, block: Block) => void): Task<void> {
    if (this.loaded?.kept !== kept) this.loaded = this.load(kept, yield* host.load(kept));
    const { block, tiles } = this.loaded;
    if (this.loaded.fold !== fold) for (const tile of tiles) setWeights(tile, block, fold);
    this.loaded.fold = fold;
    for (const tile of tiles) visitor(tile, block);
    yield* host.spend(block.rows * rowWork(this.design));
  }

  score(tile: Tile): void {
    const { design, space, stride, point, fitted } = this;
    const { kernels } = space;
    this.scores.values.fill(0);
    for (let v = 0; v < design.vectors; v++) {
      const line = fitted.values.byteOffset + 8 * v * stride;
      const weights = point.byteOffset + 8 * v * design.width;
      kernels.addCombination(line, weights, tile.dense.values.byteOffset, design.dense, stride, tile.rows);
      for (let c = 0; c < design.categories; c++) {
        kernels.addLookups(line, weights + 8, tile.levels.byteOffset + 4 * c * stride, tile.rows);
      }
    }
  }

  /** Turns the scores into residuals, and returns the tile's loss. */
  residuals({ labels, weights, rows }: Tile): number {
    return scoresToResiduals(this.space, this.scores, labels, weights, rows + (rows & 1));
  }

  /** From the residuals, puts each row's weight * p (1 - p) for one vector in `variances`, and returns their sum. */
  findVariances({ weights, rows }: Tile, v: number): number {
    const line = this.fitted.values.byteOffset + 8 * v * this.stride;
    return this.space.kernels.residualsToVariances(this.variances.byteOffset, line, weights.byteOffset, rows);
  }

  /** Adds to `sums` each feature times the lines of `scores`. With residuals there, that is the gradient. */
  addSums(tile: Tile): void {
    const { design, space, stride, sums, fitted } = this;
    addProducts(space, { values: sums, lines: design.vectors, stride: design.width }, fitted, tile.dense, tile.rows);
    for (let v = 0; v < design.vectors; v++) {
      const line = fitted.values.byteOffset + 8 * v * stride;
      const table = sums.byteOffset + 8 * (v * design.width + 1);
      for (let c = 0; c < design.categories; c++) {
        space.kernels.addByCode(table, tile.levels.byteOffset + 4 * c * stride, line, tile.rows);
      }
    }
  }

  private load(kept: Kept<Block>, block: Block): NonNullable<Tiles["loaded"]> {
    const { design, stride } = this;
    const tiles = this.all.slice(0, Math.ceil(block.rows / stride));
    for (const tile of tiles) {
      const rows = Math.min(stride, block.rows - tile.first);
      tile.rows = rows;
      tile.weighedFor = undefined;
      tile.labels.set(block.labels.subarray(tile.first, tile.first + rows));
      for (let j = 1, from = tile.first; j < design.dense; j++, from += block.rows) {
        tile.dense.values.set(block.numbers.subarray(from, from + rows), j * stride);
      }
      for (let c = 0, from = tile.first; c < design.categories; c++, from += block.rows) {
        tile.levels.set(block.levels.subarray(from, from + rows), c * stride);
      }
    }
    return { kept, block, tiles };
  }
}

function setWeights({ first, rows, weights }: Tile, block: Block, fold: number): void {
  weights.fill(0, rows).set(block.weights.subarray(first, first + rows));
  if (fold !== NO_FOLD) for (let i = 0; i < rows; i++) if (block.folds[first + i] === fold) weights[i] = 0;
}
