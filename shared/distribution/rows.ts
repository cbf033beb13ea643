// The cells as the kernels read them: one piece at a time, as a problem's features, in tiles that stay in cache.
import { addCombination, addProducts, addScaled, type Lines } from "../kernels/dense.ts";
import { addByCode, addLookups, standardize } from "../kernels/tilt.ts";
import { type Workspace, withWorkspace } from "../kernels/workspace.ts";
import { allocateCholesky, type Cholesky, choleskyBytes } from "../optimize/cholesky.ts";
import type { Host } from "../work/host.ts";
import type { Task } from "../work/task.ts";
import type { Mix, Problem } from "./problem.ts";
import type { Piece, Sample } from "./sample.ts";

export interface Tile extends Lines {
  /** Its first cell's place in the piece. */
  from: number;
  length: number;
  /** Of the normalised prior; -Infinity for a cell that can have no probability. */
  logPrior: Float64Array;
  /** For each group. */
  codes: Int32Array[];
}

const TILE = 256;
/** With more levels than this, the Hessian is only ever multiplied, and never formed. */
const MOST_LEVELS_IN_MATRIX = 300;
/** Single figures that a pass keeps at the start of `sums`. */
export const FIGURES = 4;
/** Beside the sums themselves, an optimiser holds about this many matrices. */
const MATRICES_HELD = 3;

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
  const values = cells * (lines + 2) + stride * (lines + 4) + FIGURES + 3 * whole.lower.length + second + 2;
  const bytes = 8 * values + 4 * cells * whole.groups.length + choleskyBytes(order);
  const claimed = bytes + 8 * MATRICES_HELD * second;
  yield* host.claim(claimed, "the constraints' features");
  const result = yield* withWorkspace(bytes, (space) => use(new Rows(space, sample, whole, host)));
  host.release(claimed);
  return result;
}

export class Rows {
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
  /** A piece's worth, to work in. */
  readonly staging: Float64Array;
  readonly pair: Float64Array;
  /** What `score` multiplies the features by: a value for each variable. */
  readonly table: Float64Array;
  readonly otherTable: Float64Array;
  /** What `sum` adds up: a few figures, then `first` with a value for each variable, then the matrix `second`. */
  readonly sums: Float64Array;
  readonly first: Float64Array;
  readonly second: Float64Array;

  private readonly stride: number;
  private readonly values: Float64Array;
  private readonly codes: Int32Array;
  private tiles: Tile[] = [];
  private held: { part: number; problem: Problem } | undefined;

  constructor(space: Workspace, sample: Sample, whole: Problem, host: Host) {
    const { stride, cells, order, second } = shapeOf(sample, whole);
    const size = whole.lower.length;
    this.space = space;
    this.sample = sample;
    this.host = host;
    this.stride = stride;
    this.cholesky = allocateCholesky(space, order);
    this.scores = space.f64(stride);
    this.weights = space.f64(stride);
    this.spare = space.f64(stride);
    this.ones = space.f64(stride).fill(1);
    this.spareLines = space.f64(stride * whole.lines.length);
    this.staging = space.f64(cells);
    this.pair = space.f64(2);
    this.table = space.f64(size);
    this.otherTable = space.f64(size);
    this.sums = space.f64(FIGURES + size + second);
    this.first = this.sums.subarray(FIGURES, FIGURES + size);
    this.second = this.sums.subarray(FIGURES + size);
    this.values = space.f64(cells * (whole.lines.length + 1));
    this.codes = space.array(Int32Array, cells * whole.groups.length);
  }

  /** One pass over all the pieces. */
  fold<Sum>(problem: Problem, start: () => Sum, add: (sum: Sum, tiles: Tile[], piece: Piece) => Task<void>): Task<Sum> {
    const { host, sample } = this;
    const tilesOf = (piece: Piece): Task<Tile[]> => this.hold(problem, piece);
    return host.fold(sample.blocks.length, start, function* (sum, index) {
      for (const piece of yield* host.load(sample.blocks[index])) yield* add(sum, yield* tilesOf(piece), piece);
    });
  }

  /**
   * One pass that adds each tile into `sums`, which start as `figures` and zeros. `second` says how many values of
   * the matrix it uses, and `work` what a cell costs beyond reading it.
   */
  *sum(
    problem: Problem,
    figures: readonly number[],
    second: number,
    work: number,
    add: (tile: Tile) => void,
  ): Task<void> {
    const { sums, host } = this;
    const length = FIGURES + this.first.length + second;
    const workPerCell = work + 4 + problem.lines.length + 2 * problem.groups.length;
    function* addTiles(tiles: Tile[]): Task<void> {
      for (const tile of tiles) {
        add(tile);
        yield* host.spend(workPerCell * tile.length);
      }
    }
    sums.fill(0, 0, length).set(figures);
    if (this.sample.parts === 1 && this.held && this.holds(problem, 0)) return yield* addTiles(this.tiles);
    const saved = yield* this.fold(
      problem,
      () => sums.slice(0, length),
      function* (saved, tiles) {
        sums.set(saved);
        yield* addTiles(tiles);
        saved.set(sums.subarray(0, length));
      },
    );
    sums.set(saved);
  }

  /** out += table · features */
  score(problem: Problem, tile: Tile, out: Float64Array, table = this.table): void {
    addCombination(this.space, out, table, tile, tile.length);
    for (let g = 0; g < problem.groups.length; g++) {
      addLookups(this.space, out, table, problem.groups[g].start, tile.codes[g], tile.length);
    }
  }

  /** out += the features, weighted */
  addFeatures(problem: Problem, tile: Tile, weights: Float64Array, out: Float64Array): void {
    const { space, stride } = this;
    addProducts(space, { values: out, lines: 1, stride }, { values: weights, lines: 1, stride }, tile, tile.length);
    for (let g = 0; g < problem.groups.length; g++) {
      addByCode(space, out, problem.groups[g].start, tile.codes[g], weights, tile.length);
    }
  }

  /** Line j of a tile, or of lines laid out like one. */
  line(values: Float64Array, j: number): Float64Array {
    return values.subarray(j * this.stride, (j + 1) * this.stride);
  }

  private holds({ lines, faces, mixes }: Problem, part: number): boolean {
    const { held } = this;
    return (
      held?.part === part &&
      held.problem.lines === lines &&
      held.problem.faces === faces &&
      held.problem.mixes === mixes
    );
  }

  private *hold(problem: Problem, piece: Piece): Task<Tile[]> {
    if (this.holds(problem, piece.part)) return this.tiles;
    this.tiles = layTiles(problem, piece, this.values, this.codes, this.stride);
    this.held = { part: piece.part, problem };
    this.fill(problem, piece);
    const readings = 2 + problem.faces.length + problem.mixes.length;
    yield* this.host.spend(piece.length * (problem.lines.length + problem.groups.length + 1) * readings);
    return this.tiles;
  }

  private fill(problem: Problem, piece: Piece): void {
    const { space, staging, stride, tiles } = this;
    problem.lines.forEach((line, j) => {
      if (line.source < 0) staging.fill(1);
      else staging.set(piece.values[line.source]);
      for (const tile of tiles) standardize(space, tile.values, j * stride, staging, tile.from, line, tile.length);
    });
    const { logTotal } = this.sample;
    for (const { logPrior, from, length } of tiles) {
      if (!piece.logPrior) logPrior.fill(-logTotal);
      else for (let i = 0; i < length; i++) logPrior[i] = piece.logPrior[from + i] - logTotal;
    }
    if (problem.faces.length > 0) this.applyFaces(problem);
    for (const mix of problem.mixes) for (const tile of tiles) this.applyMix(mix, tile);
  }

  private applyFaces(problem: Problem): void {
    const { table, scores } = this;
    const inUse = table.slice();
    for (const { direction, least } of problem.faces) {
      table.set(direction);
      for (const tile of this.tiles) {
        this.score(problem, tile, scores.fill(0));
        for (let i = 0; i < tile.length; i++) if (scores[i] < least) tile.logPrior[i] = -Infinity;
      }
    }
    table.set(inUse);
  }

  private applyMix({ line, factors, spread }: Mix, tile: Tile): void {
    const out = this.line(tile.values, line);
    factors.forEach((factor, j) => {
      if (factor !== 0) addScaled(this.space, out, this.line(tile.values, j), -factor, tile.length);
    });
    for (let i = 0; i < tile.length; i++) out[i] = tile.logPrior[i] > -Infinity ? out[i] / spread : 0;
  }
}

/** Cuts the piece into tiles, and copies its codes. */
function layTiles(
  { lines, groups }: Problem,
  piece: Piece,
  values: Float64Array,
  codes: Int32Array,
  stride: number,
): Tile[] {
  const tiles: Tile[] = [];
  groups.forEach(({ source }, g) => {
    codes.set(piece.codes[source], g * piece.length);
  });
  for (let from = 0; from < piece.length; from += stride) {
    const length = Math.min(stride, piece.length - from);
    const start = from * (lines.length + 1);
    const end = start + lines.length * stride;
    tiles.push({
      values: values.subarray(start, end),
      lines: lines.length,
      stride,
      from,
      length,
      logPrior: values.subarray(end, end + stride),
      codes: groups.map((_, g) => codes.subarray(g * piece.length + from)),
    });
  }
  return tiles;
}
