// Passes over the cells, with one piece at a time in the kernels' memory.
import { type Workspace, withWorkspace } from "../kernels/workspace.ts";
import { allocateCholesky, type Cholesky, choleskyBytes } from "../optimize/cholesky.ts";
import type { Host } from "../work/host.ts";
import type { Task } from "../work/task.ts";
import type { Problem } from "./problem.ts";
import type { Piece, Sample } from "./sample.ts";
import { addFeatures, fillTiles, type Room, score, type Tile } from "./tiles.ts";

/** Cells. Not a power of two, whose lines would compete for the same few places in the cache. */
const TILE = 520;
/** With more levels than this, the Hessian is only ever multiplied, and never formed. */
const MOST_LEVELS_IN_MATRIX = 300;
/** Single figures that a pass keeps at the start of `sums`. */
export const FIGURES = 4;
/** Beside the sums themselves, an optimiser holds about this many matrices. */
const MATRICES_HELD = 3;
/** About a millisecond. */
const WORK_BETWEEN_SPENDS = 1e6;

export function formsMatrix({ lines, lower }: Problem): boolean {
  return lower.length - lines.length <= MOST_LEVELS_IN_MATRIX;
}

function shapeOf(
  sample: Sample,
  { lines, groups, lower }: Problem,
): Record<"stride" | "cells" | "order" | "second", number> {
  const stride = Math.min(TILE, sample.largestPiece + (sample.largestPiece % 2));
  const order = groups.length > 0 ? Math.min(lower.length, lines.length + MOST_LEVELS_IN_MATRIX) : lines.length;
  const cells = stride * Math.ceil(sample.largestPiece / stride);
  return { stride, cells, order, second: Math.max((order + 1) ** 2, lower.length) };
}

/** Lends the cells to `use`, with room for `whole` and for any problem of fewer statements. */
export function* withRows<Result>(
  sample: Sample,
  whole: Problem,
  host: Host,
  use: (rows: Rows) => Task<Result>,
): Task<Result> {
  const { stride, cells, order, second } = shapeOf(sample, whole);
  const lines = whole.lines.length;
  const values = cells * (lines + 2) + stride * (lines + 4) + FIGURES + 4 * whole.lower.length + second + 2;
  const bytes = 8 * values + 4 * cells * whole.groups.length + choleskyBytes(order);
  const claimed = bytes + 8 * MATRICES_HELD * second;
  yield* host.claim(claimed, "the constraints' features");
  const result = yield* withWorkspace(bytes, (space) => use(new Rows(space, sample, whole, host)));
  host.release(claimed);
  return result;
}

export class Rows implements Room {
  readonly space: Workspace;
  readonly sample: Sample;
  readonly host: Host;
  readonly cholesky: Cholesky;
  /** A tile's worth each. */
  readonly scores: Float64Array;
  readonly weights: Float64Array;
  readonly spare: Float64Array;
  readonly ones: Float64Array;
  /** A tile's lines, to work in. */
  readonly spareLines: Float64Array;
  /** A piece's worth: the tiles' weights. */
  readonly cellValues: Float64Array;
  readonly pair: Float64Array;
  /** What `score` multiplies the features by: a value for each variable. */
  readonly table: Float64Array;
  readonly spareTable: Float64Array;
  readonly faceTable: Float64Array;
  /** What `sum` adds up: a few figures, then `first` with a value for each variable, then the matrix `second`. */
  readonly sums: Float64Array;
  readonly first: Float64Array;
  readonly second: Float64Array;

  readonly stride: number;
  readonly values: Float64Array;
  readonly codes: Int32Array;
  private held:
    | (Pick<Problem, "lines" | "faces" | "mixes"> & Pick<Piece, "part" | "from"> & { tiles: Tile[] })
    | undefined;

  constructor(space: Workspace, sample: Sample, whole: Problem, host: Host) {
    const { stride, cells, order, second } = shapeOf(sample, whole);
    const size = whole.lower.length;
    const room = (length: number): Float64Array => space.unzeroed(Float64Array, length);
    this.space = space;
    this.sample = sample;
    this.host = host;
    this.stride = stride;
    this.cholesky = allocateCholesky(space, order);
    this.scores = room(stride);
    this.weights = room(stride);
    this.spare = room(stride);
    this.ones = room(stride).fill(1);
    this.spareLines = room(stride * whole.lines.length);
    this.cellValues = room(cells);
    this.pair = room(2);
    this.table = room(size);
    this.spareTable = room(size);
    this.faceTable = room(size);
    this.sums = room(FIGURES + size + second);
    this.first = this.sums.subarray(FIGURES, FIGURES + size);
    this.second = this.sums.subarray(FIGURES + size);
    this.values = room(cells * (whole.lines.length + 1));
    this.codes = space.unzeroed(Int32Array, cells * whole.groups.length);
  }

  /** One pass over all the pieces. */
  fold<Sum>(problem: Problem, start: () => Sum, add: AddPiece<Sum>): Task<Sum> {
    return this.host.fold(this.sample.blocks.length + 1, start, (sum, block) =>
      this.addBlock(problem, sum, block, add),
    );
  }

  /**
   * One pass that adds each tile into `sums`, which start as `figures` and zeros. `second` says how many values of
   * the matrix it uses, and `work` what a cell costs beyond reading it.
   */
  sum(problem: Problem, figures: readonly number[], second: number, work: number, add: AddTile): Task<void> {
    const { sums, sample } = this;
    const length = FIGURES + this.first.length + second;
    const workPerCell = work + readingWork(problem);
    sums.fill(0, 0, length);
    for (let i = 0; i < figures.length; i++) sums[i] = figures[i];
    if (sample.blocks.length > 0 || sample.pieces.length > 1) return this.sumPieces(problem, length, workPerCell, add);
    const tiles = this.hold(problem, sample.pieces[0]);
    if (tiles.length > 1) return this.addTiles(tiles, workPerCell, add);
    add(tiles[0]);
    return this.host.spend(workPerCell * tiles[0].length);
  }

  /** out += table · features */
  score(problem: Problem, tile: Tile, out: Float64Array, table = this.table): void {
    score(this.space, problem, tile, table, out);
  }

  /** out += the features, weighted */
  addFeatures(tile: Tile, weights: Float64Array, out: Float64Array): void {
    addFeatures(this.space, tile, weights, out);
  }

  private *addBlock<Sum>(problem: Problem, sum: Sum, block: number, add: AddPiece<Sum>): Task<void> {
    const { blocks, pieces } = this.sample;
    for (const piece of block < blocks.length ? yield* this.host.load(blocks[block]) : pieces) {
      yield* this.host.spend(piece.length * readingWork(problem));
      yield* add(sum, this.hold(problem, piece), piece);
    }
  }

  /** A job may stop between two blocks, so there the sums travel in the loop's state. */
  private *sumPieces(problem: Problem, length: number, workPerCell: number, add: AddTile): Task<void> {
    const { sums } = this;
    const addPiece = (saved: Float64Array, tiles: Tile[]): Task<void> => {
      sums.set(saved);
      return this.addTiles(tiles, workPerCell, add, saved);
    };
    sums.set(yield* this.fold(problem, () => sums.slice(0, length), addPiece));
  }

  private *addTiles(tiles: Tile[], workPerCell: number, add: AddTile, saved?: Float64Array): Task<void> {
    let work = 0;
    for (let t = 0; t < tiles.length; t++) {
      add(tiles[t]);
      work += workPerCell * tiles[t].length;
      if (work < WORK_BETWEEN_SPENDS && t + 1 < tiles.length) continue;
      yield* this.host.spend(work);
      work = 0;
    }
    saved?.set(this.sums.subarray(0, saved.length));
  }

  private hold(problem: Problem, piece: Piece): Tile[] {
    const { held } = this;
    const { lines, faces, mixes } = problem;
    const samePiece = held?.part === piece.part && held.from === piece.from;
    if (samePiece && held.lines === lines && held.faces === faces && held.mixes === mixes) return held.tiles;
    const tiles = fillTiles(this, problem, piece, this.sample.logTotal);
    this.held = { part: piece.part, from: piece.from, lines, faces, mixes, tiles };
    return tiles;
  }
}

type AddTile = (tile: Tile) => void;
type AddPiece<Sum> = (sum: Sum, tiles: Tile[], piece: Piece) => Task<void>;

/** What a cell costs in one pass. */
export function readingWork({ lines, groups }: Problem): number {
  return 5 + lines.length / 2 + 1.5 * groups.length;
}
