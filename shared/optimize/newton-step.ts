// Each variable has a range [lower, upper] for its derivative, and costs -lower * x above 0 and -upper * x below.
// So at the optimum its derivative is `lower` if it is positive, `upper` if negative, and between them if it is 0.
import type { Task } from "../work/task.ts";
import type { Model } from "./newton-model.ts";

export interface Ranges {
  lower: Float64Array;
  upper: Float64Array;
}

/** Every round lowers the model, so stopping early still leaves a step that goes downhill. */
const MOST_ROUNDS = 40;

/** The derivative that variable j is to have, where its value has the sign of `side`. */
export function aim({ lower, upper }: Ranges, j: number, side: number): number {
  return side > 0 ? lower[j] : upper[j];
}

/** How far a derivative is from where it is to be. */
export function miss(ranges: Ranges, j: number, x: number, derivative: number): number {
  if (x !== 0) return derivative - aim(ranges, j, x);
  return derivative - Math.max(ranges.lower[j], Math.min(derivative, ranges.upper[j]));
}

export function rangeCost(ranges: Ranges, x: Float64Array): number {
  let cost = 0;
  for (let j = 0; j < x.length; j++) if (x[j] !== 0) cost -= x[j] * aim(ranges, j, x[j]);
  return cost;
}

/** The change in value that the gradient alone promises for a whole step. */
export function promisedChange(ranges: Ranges, x: Float64Array, gradient: Float64Array, step: Float64Array): number {
  let change = 0;
  for (let j = 0; j < x.length; j++) {
    if (step[j] === 0) continue;
    const to = aim(ranges, j, x[j] + step[j] || x[j]);
    const from = x[j] === 0 ? to : aim(ranges, j, x[j]);
    change += step[j] * (gradient[j] - to) + x[j] * (from - to);
  }
  return change;
}

/** The step to the least point of the model plus the ranges' cost, by an active-set method. */
export function* planStep(ranges: Ranges, x: Float64Array, gradient: Float64Array, model: Model): Task<Float64Array> {
  const step = new Float64Array(x.length);
  let slopes = gradient;
  const sides = new Int8Array(x.length);
  for (let j = 0; j < x.length; j++) sides[j] = ranges.lower[j] === ranges.upper[j] ? 1 : Math.sign(x[j]);
  release(ranges, sides, slopes);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const right = new Float64Array(x.length);
    for (let j = 0; j < x.length; j++) if (sides[j]) right[j] = aim(ranges, j, sides[j]) - slopes[j];
    const move = yield* model.solve(right, sides);
    const reach = advanceToFirstZero(ranges, x, step, move, sides);
    if (reach === 1 && !hasHeldRange(ranges, sides)) break;
    if (reach > 0) {
      const change = yield* model.times(move);
      slopes = slopes.map((slope, j) => slope + reach * change[j]);
    }
    if (reach === 1 && !release(ranges, sides, slopes)) break;
  }
  return step;
}

function hasHeldRange({ lower, upper }: Ranges, sides: Int8Array): boolean {
  for (let j = 0; j < sides.length; j++)
    if (sides[j] === 0 && (lower[j] > -Infinity || upper[j] < Infinity)) return true;
  return false;
}

/** Lets each variable leave 0 whose derivative is outside its range. Says whether there was one. */
function release({ lower, upper }: Ranges, sides: Int8Array, slopes: Float64Array): boolean {
  let released = false;
  for (let j = 0; j < sides.length; j++) {
    if (sides[j] !== 0) continue;
    sides[j] = Number(slopes[j] < lower[j]) - Number(slopes[j] > upper[j]);
    released ||= sides[j] !== 0;
  }
  return released;
}

/** Adds as much of `move` to `step` as changes no sign, holds the variables that it takes to 0, and says how much. */
function advanceToFirstZero(
  { lower, upper }: Ranges,
  x: Float64Array,
  step: Float64Array,
  move: Float64Array,
  sides: Int8Array,
): number {
  const shareToZero = (j: number): number =>
    lower[j] < upper[j] && sides[j] * move[j] < 0 ? Math.max(0, -(x[j] + step[j]) / move[j]) : Infinity;
  let reach = 1;
  for (let j = 0; j < x.length; j++) reach = Math.min(reach, shareToZero(j));
  for (let j = 0; j < x.length; j++) {
    const share = shareToZero(j);
    step[j] = share > reach ? step[j] + reach * move[j] : -x[j];
    if (share <= reach) sides[j] = 0;
  }
  return reach;
}
