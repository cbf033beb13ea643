// How far to go along a step.
import type { Task } from "../work/task.ts";
import { type LinePoint, narrowIn, searchLine, VALUE_NOISE } from "./line-search.ts";
import {
  type CurvatureWanted,
  ERROR_GOAL,
  errorAt,
  type Objective,
  type Point,
  totalSize,
} from "./newton-objective.ts";
import { aim, rangeCost } from "./newton-step.ts";

/** A point on the line. Its value includes the ranges' cost. */
export interface Trial<P> extends LinePoint {
  reached: P;
  error: number;
  /** The share of the step taken, and what that took off the value. */
  length: number;
  decrease: number;
}

/** The terms of a value, which cancel, are about this share of the variables' total size as far as rounding goes. */
const MAGNITUDE_PER_SIZE = 1e-3;

/** A change in value that may be rounding. */
export function noiseAt({ x }: Point): number {
  return VALUE_NOISE * (1 + MAGNITUDE_PER_SIZE * totalSize(x));
}

/** Variables of a tiny scale are lost in the value and the slope alike. This is how their progress shows. */
export function shrinksScale(from: Point, to: Point): boolean {
  for (let j = 0; j < to.scales.length; j++) if (to.scales[j] < 0.9 * from.scales[j]) return true;
  return false;
}

/** Undefined where no share of the step goes downhill. Only the whole step gets the curvature that is `wanted`. */
export function* searchStep<P extends Point>(
  objective: Objective<P>,
  from: P,
  step: Float64Array,
  slope: number,
  wanted: CurvatureWanted,
): Task<Trial<P> | undefined> {
  if (!(slope < 0)) return undefined;
  const start = { value: from.value + rangeCost(objective, from.x), slope };
  let beyond = 1;
  let last = 1;
  const tryLength = (length: number): Task<Trial<P>> => {
    beyond = last;
    last = length;
    return trial(objective, from, start.value, step, length, length < 1 ? "none" : wanted);
  };
  const found = yield* searchLine(start, 1, tryLength, MAGNITUDE_PER_SIZE * totalSize(from.x));
  const overshot = found && (found.step < 1 || found.point.slope > -slope / 2);
  if (!overshot || errorAt(objective, from) <= ERROR_GOAL) return found?.point;
  return (yield* narrowIn(start, found, beyond, noiseAt(from), tryLength)).point;
}

function* trial<P extends Point>(
  objective: Objective<P>,
  from: P,
  startValue: number,
  step: Float64Array,
  length: number,
  curvature: CurvatureWanted,
): Task<Trial<P>> {
  const x = new Float64Array(step.length);
  for (let j = 0; j < x.length; j++) x[j] = from.x[j] + length * step[j];
  const reached = yield* objective.evaluate(x, curvature);
  const error = errorAt(objective, reached);
  const value = reached.value + rangeCost(objective, x);
  const decrease = startValue - value;
  const gainsUnseen =
    Math.abs(decrease) <= noiseAt(reached) && (error < errorAt(objective, from) / 2 || shrinksScale(from, reached));
  let slope = 0;
  for (let j = 0; j < x.length && !gainsUnseen; j++) {
    if (step[j] !== 0) slope += step[j] * (reached.gradient[j] - aim(objective, j, x[j] || -step[j]));
  }
  return { value, slope, reached, error, length, decrease };
}
