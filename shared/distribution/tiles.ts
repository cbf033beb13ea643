// A piece as the kernels read it: a problem's features, in tiles that stay in cache.
import { addCombination, addProducts, addScaled, type Lines } from "../kernels/dense.ts";
import { addLookups, prefetch, standardize } from "../kernels/tilt.ts";
import type { Workspace } from "../kernels/workspace.ts";
import type { Mix, Problem } from "./problem.ts";
import type { Piece } from "./sample.ts";

export interface Tile extends Lines {
  /** Its first cell's place in the piece. */
  from: number;
  length: number;
  /** Of the normalised prior; -Infinity for a cell that can have no probability. */
  logPrior: Float64Array;
  /** Whether that is the same throughout. */
  flat: boolean;
  /** For each group, the variable of each cell's level. One group's lie `codeStride` after the last's. */
  codes: Int32Array[];
  codeStride: number;
  /** As `weigh` last left them. While `weighedAt` is set, they are those of these multipliers and of `shift`. */
  weights: Float64Array;
  weighedAt: Float64Array | undefined;
  shift: number;
}

/** The workspace's arrays for one piece. */
export interface Room {
  space: Workspace;
  stride: number;
  values: Float64Array;
  codes: Int32Array;
  /** A value for each cell, to work in until the tiles hold their weights there. */
  cellValues: Float64Array;
  /** A value for each cell of a tile, and for each variable: both to work in. */
  scores: Float64Array;
  faceTable: Float64Array;
}

/** So many lines the processor follows through memory by itself. */
const FEW_STREAMS = 4;

/** out += table · features */
export function score(space: Workspace, problem: Problem, tile: Tile, table: Float64Array, out: Float64Array): void {
  if (tile.from > 0 && tile.lines > FEW_STREAMS) prefetch(space, tile);
  addCombination(space, out, table, tile, tile.length);
  for (let g = 0; g < problem.groups.length; g++) {
    addLookups(space, out, table, tile.codes[g], tile.length);
  }
}

/** out += the features, weighted */
export function addFeatures(space: Workspace, tile: Tile, weights: Float64Array, out: Float64Array): void {
  const { stride, length } = tile;
  addProducts(space, { values: out, lines: 1, stride }, { values: weights, lines: 1, stride }, tile, length);
  addToLevels(space, out, 0, tile, weights);
}

/** out[start + variable] += the weights of the cells that have its level, for all groups. */
export function addToLevels(
  space: Workspace,
  out: Float64Array,
  start: number,
  tile: Tile,
  weights: Float64Array,
): void {
  const { codes, codeStride, length } = tile;
  if (codes.length === 0) return;
  space.kernels.addToLevels(
    out.byteOffset + 8 * start,
    codes[0].byteOffset,
    codes.length,
    codeStride,
    weights.byteOffset,
    length,
  );
}

/** Line j of a tile, or of values laid out like one. */
export function lineOf(values: Float64Array, stride: number, j: number): Float64Array {
  return values.subarray(j * stride, (j + 1) * stride);
}

export function fillTiles(room: Room, problem: Problem, piece: Piece, logTotal: number): Tile[] {
  const { space, cellValues, stride, scores, faceTable } = room;
  const tiles = layTiles(room, problem, piece);
  for (let j = 0; j < problem.lines.length; j++) {
    const line = problem.lines[j];
    if (line.source < 0) cellValues.fill(1);
    else cellValues.set(piece.values[line.source]);
    for (const tile of tiles) standardize(space, tile.values, j * stride, cellValues, tile.from, line, tile.length);
  }
  for (const { logPrior, from, length } of tiles) {
    if (piece.logPrior) for (let i = 0; i < length; i++) logPrior[i] = piece.logPrior[from + i] - logTotal;
    else if (from === 0 || logPrior !== tiles[0].logPrior) logPrior.fill(-logTotal);
  }
  for (const { direction, least } of problem.faces) {
    faceTable.set(direction);
    for (const tile of tiles) {
      score(space, problem, tile, faceTable, scores.fill(0));
      for (let i = 0; i < tile.length; i++) if (scores[i] < least) tile.logPrior[i] = -Infinity;
    }
  }
  for (const mix of problem.mixes) for (const tile of tiles) applyMix(space, mix, tile);
  return tiles;
}

/** Cuts the piece into tiles, and copies its codes. Tiles of a flat prior share one line for it. */
function layTiles(
  { values, cellValues, codes, stride }: Room,
  { lines, groups, faces }: Problem,
  piece: Piece,
): Tile[] {
  const tiles: Tile[] = [];
  const flat = !piece.logPrior && faces.length === 0;
  for (let g = 0; g < groups.length; g++) {
    copyPlus(codes.subarray(g * piece.length), piece.codes[groups[g].source], groups[g].start, piece.length);
  }
  for (let from = 0; from < piece.length; from += stride) {
    const start = from * (lines.length + 1);
    const end = start + lines.length * stride;
    tiles.push({
      values: start === 0 ? values : values.subarray(start),
      lines: lines.length,
      stride,
      from,
      length: Math.min(stride, piece.length - from),
      logPrior: flat && from > 0 ? tiles[0].logPrior : values.subarray(end, end + stride),
      flat,
      codes: groups.map((_, g) => codes.subarray(g * piece.length + from)),
      codeStride: piece.length,
      weights: from === 0 ? cellValues : cellValues.subarray(from),
      weighedAt: undefined,
      shift: 0,
    });
  }
  return tiles;
}

function copyPlus(out: Int32Array, codes: Int32Array, start: number, length: number): void {
  for (let i = 0; i < length; i++) out[i] = start + codes[i];
}

function applyMix(space: Workspace, { line, factors, spread }: Mix, { values, stride, length, logPrior }: Tile): void {
  const out = lineOf(values, stride, line);
  factors.forEach((factor, j) => {
    if (factor !== 0) addScaled(space, out, lineOf(values, stride, j), -factor, length);
  });
  for (let i = 0; i < length; i++) out[i] = logPrior[i] > -Infinity ? out[i] / spread : 0;
}
