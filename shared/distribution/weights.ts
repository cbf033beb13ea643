// From the multipliers back to the rows.
import type { Kept } from "../work/host.ts";
import type { Task } from "../work/task.ts";
import type { Solution } from "./fit.ts";
import type { Membership } from "./merge.ts";
import { toIndicatorFactors } from "./relative.ts";
import { type Rows, readingWork } from "./rows.ts";
import type { Piece } from "./sample.ts";
import type { Tile } from "./tiles.ts";
import { SHIFT, weigh } from "./tilt.ts";

export interface Weights {
  /** For each part of the dataset. */
  parts: Kept<Float64Array>[];
  /** Of the rows' probabilities. */
  sumOfSquares: number;
  heaviest: number;
  /** Rows that have some prior, and that the targets leave nothing. */
  emptied: number;
}

/** Each row's probability, times `total`. */
export function weightsOf(rows: Rows, solution: Solution, total: number): Task<Weights> {
  return rows.fold<Weights>(
    solution.problem,
    () => ({ parts: [], sumOfSquares: 0, heaviest: 0, emptied: 0 }),
    (sum, tiles, piece) => addPart(rows, solution, total, sum, tiles, piece),
  );
}

function* addPart(
  rows: Rows,
  solution: Solution,
  total: number,
  sum: Weights,
  tiles: Tile[],
  piece: Piece,
): Task<void> {
  const { host } = rows;
  const membership = piece.membership && (yield* host.load(piece.membership));
  const ofCells = weighCells(rows, solution, tiles, piece.length);
  const ofRows = membership ? spreadOverRows(ofCells, membership) : ofCells;
  if (solution.problem.faces.length > 0) sum.emptied += countEmptied(tiles, piece, membership);
  scale(ofRows, solution.point.mass, total, sum);
  sum.parts.push(yield* host.keep(ofRows));
  yield* host.spend(ofRows.length * readingWork(solution.problem));
}

function weighCells(rows: Rows, { problem, point }: Solution, tiles: Tile[], cells: number): Float64Array {
  const { weights } = rows;
  const ofCells = new Float64Array(cells);
  toIndicatorFactors(problem, point.x, rows.table);
  rows.sums[SHIFT] = point.shift;
  for (const tile of tiles) {
    weigh(rows, problem, tile, 0);
    ofCells.set(tile.length < weights.length ? weights.subarray(0, tile.length) : weights, tile.from);
  }
  return ofCells;
}

function countEmptied(tiles: Tile[], { length, logPrior }: Piece, membership: Membership | undefined): number {
  const emptied = new Uint8Array(length);
  for (const tile of tiles) {
    for (let i = 0; i < tile.length; i++) {
      emptied[tile.from + i] = Number(tile.logPrior[i] === -Infinity && logPrior?.[tile.from + i] !== -Infinity);
    }
  }
  if (!membership) return emptied.reduce((count, flag) => count + flag, 0);
  return membership.cellOfRow.reduce((count, cell, row) => count + (membership.shares[row] && emptied[cell]), 0);
}

function spreadOverRows(ofCells: Float64Array, { cellOfRow, shares }: Membership): Float64Array {
  const ofRows = new Float64Array(shares.length);
  for (let row = 0; row < ofRows.length; row++) ofRows[row] = ofCells[cellOfRow[row]] * shares[row];
  return ofRows;
}

/** From weights that sum to `mass` to weights that sum to `total`. */
function scale(weights: Float64Array, mass: number, total: number, sum: Weights): void {
  let { sumOfSquares, heaviest } = sum;
  for (let row = 0; row < weights.length; row++) {
    const probability = weights[row] / mass;
    sumOfSquares += probability * probability;
    if (probability > heaviest) heaviest = probability;
    weights[row] = probability * total;
  }
  sum.sumOfSquares = sumOfSquares;
  sum.heaviest = heaviest;
}
