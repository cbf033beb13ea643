// From the multipliers back to the rows.
import type { Host, Kept } from "../work/host.ts";
import { DONE, type Task } from "../work/task.ts";
import { toIndicatorFactors } from "./conditional-shares.ts";
import type { Solution } from "./fit.ts";
import type { Membership } from "./merge.ts";
import type { Rows } from "./rows.ts";
import type { Piece } from "./sample.ts";
import type { Tile } from "./tiles.ts";
import { SHIFT, weigh } from "./tilt.ts";

const WORK_PER_ROW = 5;

export type Numbers = Float64Array | number[];

/** Makes the array that holds a part's weights. */
export type Allocate<Values extends Numbers> = (rows: number) => Values;

/** Begun with a fraction, it holds doubles from the start; `new Array(n)` would be allocated again at the first one. */
export function arrayOfDoubles(length: number): number[] {
  const plain = [0.5];
  plain.length = length;
  return plain;
}

export interface Weights<Values extends Numbers = Numbers> {
  /** For each part of the dataset. */
  parts: Kept<Values>[];
  /** Of the rows' probabilities. */
  sumOfSquares: number;
  heaviest: number;
  /** Rows that have some prior, and that the targets leave nothing. */
  emptied: number;
}

/** The cells of the part in hand. Its pieces come in one step of the pass, so no checkpoint needs this. */
interface Part {
  weights: Float64Array;
  /** 1 for a cell that has some prior, and that a face leaves nothing. Only where there are faces. */
  emptied: Uint8Array | undefined;
}

/** Each row's probability, times `total`. */
export function weightsOf<Values extends Numbers>(
  rows: Rows,
  solution: Solution,
  total: number,
  allocate: Allocate<Values>,
): Task<Weights<Values>> {
  let part: Part;
  return rows.fold<Weights<Values>>(
    solution.problem,
    () => ({ parts: [], sumOfSquares: 0, heaviest: 0, emptied: 0 }),
    (sum, tiles, piece) => {
      const cells = piece.cellsInPart;
      if (piece.from === 0) {
        part = {
          weights: piece.length === cells ? rows.cellValues : new Float64Array(cells),
          emptied: solution.problem.faces.length > 0 ? new Uint8Array(cells) : undefined,
        };
      }
      weighCells(rows, solution, tiles, piece, part);
      if (piece.length < cells) part.weights.set(rows.cellValues.subarray(0, piece.length), piece.from);
      return piece.from + piece.length < cells
        ? DONE
        : addPart(sum, part, piece, solution.point.mass, total, allocate, rows.host);
    },
  );
}

/** Leaves the piece's weights in `rows.cellValues`. */
function weighCells(rows: Rows, { problem, point }: Solution, tiles: Tile[], piece: Piece, part: Part): void {
  toIndicatorFactors(problem, point.x, rows.table);
  rows.sums[SHIFT] = point.shift;
  for (const tile of tiles) {
    const { from, length, logPrior } = tile;
    // The search's last pass has usually left them there.
    if (tile.weighedAt !== point.x || tile.shift !== point.shift) weigh(rows, problem, point.x, tile, 0);
    for (let i = 0; part.emptied && i < length; i++) {
      part.emptied[piece.from + from + i] = Number(
        logPrior[i] === -Infinity && piece.logPrior?.[from + i] !== -Infinity,
      );
    }
  }
}

function* addPart<Values extends Numbers>(
  sum: Weights<Values>,
  part: Part,
  piece: Piece,
  mass: number,
  total: number,
  allocate: Allocate<Values>,
  host: Host,
): Task<void> {
  const membership = piece.membership && (yield* host.load(piece.membership));
  const weights = allocate(membership?.cellOfRow.length ?? piece.cellsInPart);
  if (membership) spreadOverRows(weights, part.weights, membership);
  if (part.emptied) sum.emptied += countRows(part.emptied, membership);
  scale(weights, membership ? weights : part.weights, mass, total, sum);
  sum.parts.push(yield* host.keep(weights));
  yield* host.spend(WORK_PER_ROW * weights.length);
}

function countRows(flags: Uint8Array, membership: Membership | undefined): number {
  if (!membership) return flags.reduce((count, flag) => count + flag, 0);
  const { cellOfRow, rowPrior } = membership;
  return cellOfRow.reduce((count, cell, row) => count + (rowPrior?.[row] === 0 ? 0 : flags[cell]), 0);
}

function spreadOverRows(ofRows: Numbers, ofCells: Float64Array, { cellOfRow, rowPrior, cellPrior }: Membership): void {
  for (let row = 0; row < ofRows.length; row++) {
    const prior = rowPrior ? rowPrior[row] : 1;
    ofRows[row] = prior > 0 ? ofCells[cellOfRow[row]] * (prior / cellPrior[cellOfRow[row]]) : 0;
  }
}

/** From weights that sum to `mass` to weights that sum to `total`. */
function scale(out: Numbers, weights: Numbers, mass: number, total: number, sum: Weights): void {
  const [toProbability, toTotal] = [1 / mass, total / mass];
  let { sumOfSquares, heaviest } = sum;
  for (let row = 0; row < out.length; row++) {
    const probability = weights[row] * toProbability;
    sumOfSquares += probability * probability;
    if (probability > heaviest) heaviest = probability;
    out[row] = weights[row] * toTotal;
  }
  sum.sumOfSquares = sumOfSquares;
  sum.heaviest = heaviest;
}
