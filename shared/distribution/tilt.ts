// The weights of a tile's cells under the multipliers in `rows.table`, with z = multipliers · features.
import { dot, expShifted } from "../kernels/dense.ts";
import { extremes } from "../kernels/tilt.ts";
import type { Bounds, Problem } from "./problem.ts";
import { FIGURES, type Rows } from "./rows.ts";
import type { Tile } from "./tiles.ts";

/** Places in `rows.sums`. Every sum is to be multiplied by exp(SHIFT). LIGHTEST is the log of the least weight. */
export const SHIFT = 0;
export const LIGHTEST = 1;
export const MASS = 2;
export const POTENTIAL = 3;

/** The shift follows the heaviest cell only once that is this far above it, since moving it rescales every sum. */
const SHIFT_SLACK = 30;
/** A ratio is cut off here, short of overflow, even where no bound asks for it. */
const LARGEST_LOG_RATIO = 700;

/** Takes in a tile's least and greatest log weight. `inUse` values of the sums follow the shift. */
function noteExtremes(sums: Float64Array, least: number, greatest: number, inUse: number): void {
  if (greatest > sums[SHIFT] + SHIFT_SLACK) {
    const factor = Math.exp(sums[SHIFT] - greatest);
    for (let i = MASS, end = FIGURES + inUse; i < end; i++) sums[i] *= factor;
    sums[SHIFT] = greatest;
  }
  sums[LIGHTEST] = Math.min(sums[LIGHTEST], least);
}

/** Without bounds: tile.weights = prior * exp(z - shift). */
function tilt(rows: Rows, problem: Problem, tile: Tile, inUse: number): void {
  const { space, scores, sums, pair } = rows;
  const { weights } = tile;
  scores.set(tile.logPrior);
  rows.score(problem, tile, scores);
  extremes(space, pair, scores, tile.length);
  noteExtremes(sums, pair[0], pair[1], inUse);
  expShifted(space, weights, scores, sums[SHIFT], tile.length);
  sums[MASS] += dot(space, weights, rows.ones, tile.length);
}

/** The same for a flat prior and z = 0, where most searches begin. */
function weighEvenly({ sums }: Rows, { logPrior, weights, length }: Tile, inUse: number): void {
  noteExtremes(sums, logPrior[0], logPrior[0], inUse);
  const weight = Math.exp(logPrior[0] - sums[SHIFT]);
  weights.fill(weight, 0, length);
  sums[MASS] += weight * length;
}

/**
 * With bounds: tile.weights = prior * r for r = exp(z) held to the bounds, and rows.spare is the same where r is not
 * held and 0 where it is. The potential, prior * r * (1 + z - log r), has those as its two derivatives in z.
 */
function tiltWithin({ min, max }: Bounds, rows: Rows, problem: Problem, tile: Tile): void {
  const { space, scores, spare, sums, pair } = rows;
  const { logPrior, weights, length } = tile;
  const low = Math.log(min);
  const high = Math.min(Math.log(max), LARGEST_LOG_RATIO);
  rows.score(problem, tile, scores.fill(0));
  for (let i = 0; i < length; i++) {
    const held = Math.max(low, Math.min(scores[i], high));
    spare[i] = held + logPrior[i];
    scores[i] -= held;
  }
  extremes(space, pair, spare, length);
  expShifted(space, weights, spare, 0, length);
  for (let i = 0; i < length; i++) spare[i] = weights[i] * Number(scores[i] === 0);
  const mass = dot(space, weights, rows.ones, length);
  sums[LIGHTEST] = Math.min(sums[LIGHTEST], pair[0]);
  sums[MASS] += mass;
  sums[POTENTIAL] += mass + dot(space, weights, scores, length);
}

function isZero(x: Float64Array): boolean {
  for (let j = 0; j < x.length; j++) if (x[j] !== 0) return false;
  return true;
}

/** Leaves the weights in the tile, and returns their derivatives in z. `rows.table` holds the factors of `x`. */
export function weigh(rows: Rows, problem: Problem, x: Float64Array, tile: Tile, inUse: number): Float64Array {
  if (problem.bounds) tiltWithin(problem.bounds, rows, problem, tile);
  else if (tile.flat && isZero(x)) weighEvenly(rows, tile, inUse);
  else tilt(rows, problem, tile, inUse);
  tile.weighedAt = x;
  tile.shift = rows.sums[SHIFT];
  return problem.bounds ? rows.spare : tile.weights;
}
