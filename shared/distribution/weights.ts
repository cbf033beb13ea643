// From the multipliers back to the rows.
import type { Kept } from "../work/host.ts";
import type { Task } from "../work/task.ts";
import type { Solution } from "./fit.ts";
import type { Membership } from "./merge.ts";
import { toIndicatorFactors } from "./relative.ts";
import type { Rows, Tile } from "./rows.ts";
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
  const { host } = rows;
  const { problem } = solution;
  return rows.fold<Weights>(
    problem,
    () => ({ parts: [], sumOfSquares: 0, heaviest: 0, emptied: 0 }),
    function* (sum, tiles, piece) {
      const membership = piece.membership && (yield* host.load(piece.membership));
      const weights = probabilitiesOf(rows, solution, tiles, piece.length);
      const emptied = problem.faces.length > 0 ? emptiedCells(tiles, piece.logPrior) : [];
      const ofRows = membership ? spreadOverRows(weights, membership) : weights;
      sum.emptied += membership && emptied.length > 0 ? countRows(emptied, membership) : emptied.length;
      scale(ofRows, total, sum);
      sum.parts.push(yield* host.keep(ofRows));
      yield* host.spend(ofRows.length * (8 + problem.lines.length + problem.groups.length));
    },
  );
}

function probabilitiesOf(rows: Rows, { problem, point }: Solution, tiles: Tile[], cells: number): Float64Array {
  const { weights } = rows;
  const probabilities = new Float64Array(cells);
  toIndicatorFactors(problem, point.x, rows.table);
  rows.sums[SHIFT] = point.logNormalizer;
  for (const tile of tiles) {
    weigh(rows, problem, tile, 0);
    probabilities.set(tile.length < weights.length ? weights.subarray(0, tile.length) : weights, tile.from);
  }
  return probabilities;
}

function emptiedCells(tiles: Tile[], logPrior: Float64Array | undefined): number[] {
  const cells: number[] = [];
  for (const tile of tiles) {
    for (let i = 0; i < tile.length; i++) {
      if (tile.logPrior[i] === -Infinity && logPrior?.[tile.from + i] !== -Infinity) cells.push(tile.from + i);
    }
  }
  return cells;
}

function countRows(cells: number[], { cellOfRow, shares }: Membership): number {
  const chosen = new Set(cells);
  return cellOfRow.reduce((count, cell, row) => count + Number(shares[row] > 0 && chosen.has(cell)), 0);
}

function spreadOverRows(ofCells: Float64Array, { cellOfRow, shares }: Membership): Float64Array {
  const ofRows = new Float64Array(shares.length);
  for (let row = 0; row < ofRows.length; row++) ofRows[row] = ofCells[cellOfRow[row]] * shares[row];
  return ofRows;
}

function scale(probabilities: Float64Array, total: number, sum: Weights): void {
  let { sumOfSquares, heaviest } = sum;
  for (let row = 0; row < probabilities.length; row++) {
    const probability = probabilities[row];
    sumOfSquares += probability * probability;
    if (probability > heaviest) heaviest = probability;
    probabilities[row] = probability * total;
  }
  sum.sumOfSquares = sumOfSquares;
  sum.heaviest = heaviest;
}
