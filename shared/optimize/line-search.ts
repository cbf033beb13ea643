import type { Task } from "../work/task.ts";

/** A convex objective at one point of a line: its value, and its derivative along the line. */
export interface LinePoint {
  value: number;
  slope: number;
}

/** Armijo's share of the promised decrease that a step must deliver. */
const SUFFICIENT_DECREASE = 1e-4;
/** Values that differ by less than this, relatively, may differ by rounding alone. */
export const VALUE_NOISE = 1e-12;
const MOST_TRIALS = 60;

/**
 * Shortens a step until it goes downhill, and returns the point reached, or undefined if none does. Near the optimum
 * the change in value sinks into rounding, so there the slope is the judge. `magnitude` is the size of the terms that
 * make up the value, where they cancel.
 */
export function* searchLine<Point extends LinePoint>(
  start: LinePoint,
  firstStep: number,
  evaluate: (step: number) => Task<Point>,
  magnitude = 0,
): Task<{ step: number; point: Point } | undefined> {
  const noise = VALUE_NOISE * Math.max(1, Math.abs(start.value), magnitude);
  let step = firstStep;
  for (let trial = 0; trial < MOST_TRIALS; trial++) {
    const point = yield* evaluate(step);
    const change = point.value - start.value;
    const downhill =
      Math.abs(change) <= noise
        ? point.slope <= -0.5 * start.slope
        : change <= SUFFICIENT_DECREASE * step * start.slope;
    if (downhill && Number.isFinite(point.value)) return { step, point };
    // The minimum of the parabola through both values, kept well inside the interval.
    const share = (-0.5 * step * start.slope) / (change - step * start.slope);
    step *= share > 0.1 ? Math.min(share, 0.5) : 0.1;
  }
  return undefined;
}

/** A point whose slope is within this share of the first is near enough to the line's minimum. */
const LEVEL = 0.3;
const MOST_NARROWINGS = 20;

/**
 * Moves a step that went downhill towards the line's minimum. Without this, steps leap to and fro across a narrow
 * valley in which all the curvature is, and the model never learns of it. `beyond` is a step that went too far.
 * Between values that differ by no more than `noise`, the slope is the judge.
 */
export function* narrowIn<Point extends LinePoint>(
  start: LinePoint,
  found: { step: number; point: Point },
  beyond: number,
  noise: number,
  evaluate: (step: number) => Task<Point>,
): Task<{ step: number; point: Point }> {
  let best = found;
  let [short, long] = found.point.slope > 0 ? [0, found.step] : [found.step, beyond];
  for (let trial = 0; trial < MOST_NARROWINGS && short < long; trial++) {
    if (Math.abs(best.point.slope) <= -LEVEL * start.slope) break;
    const step = (short + long) / 2;
    const point = yield* evaluate(step);
    if (point.slope < 0) short = step;
    else long = step;
    const change = point.value - best.point.value;
    if (Math.abs(change) <= noise ? Math.abs(point.slope) < Math.abs(best.point.slope) : change < 0)
      best = { step, point };
  }
  return best;
}
