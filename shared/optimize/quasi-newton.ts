// Limited-memory BFGS about a preconditioner that is measured again whenever that is likely to pay.
import type { Host } from "../work/host.ts";
import type { Task } from "../work/task.ts";
import { searchLine } from "./line-search.ts";
import { carry, MOST_EFFORT, nextEffort, nextLeastScale, nextLength, type Pace } from "./quasi-newton-pace.ts";
import { type Pair, pairOf, quasiNewtonStep } from "./quasi-newton-step.ts";
import { addMultiple, inner } from "./vectors.ts";

export interface Evaluation<Curvature> {
  value: number;
  gradient: Float64Array;
  curvature?: Curvature;
}

/** A request to measure the curvature as well. */
export interface Measuring<Curvature> {
  /** 1 is the usual care. */
  effort: number;
  /** The last measurement, the factor by which the value has changed since, and the share of it to carry over. */
  last?: { curvature: Curvature; change: number; carry: number };
}

/** A smooth, convex, positive function. `Curvature` is plain data that stands for its Hessian. */
export interface Objective<Curvature> {
  evaluate(point: Float64Array, measuring?: Measuring<Curvature>): Task<Evaluation<Curvature>>;
  /** Gives a function that overwrites a vector with the inverse Hessian times it, roughly. */
  inverse(curvature: Curvature): Task<(vector: Float64Array) => void>;
  /** Whether the curvature is all of the Hessian. If so, a new measurement replaces what past steps have taught. */
  full: boolean;
  /** What measuring and inverting cost, in evaluations. */
  refreshCost: number;
  /** How far the point is from done; at most 1 is done. `decrement` is the decrease that the next step promises. */
  distance(at: Evaluation<Curvature>, decrement: number): number;
}

export interface Minimum {
  ended: "converged" | "stalled" | "spent";
  point: Float64Array;
  value: number;
  gradient: Float64Array;
  distance: number;
  steps: number;
}

export interface Budget {
  steps: number;
  /** How many past steps to learn from. */
  pairs: number;
  onStep?: (steps: number, distance: number) => void;
}

interface Search<Curvature> extends Minimum, Pace {
  curvature?: Curvature;
  pairs: Pair[];
  direction: Float64Array;
  /** The multiple of the direction to try first. */
  length: number;
  leastScale: number;
  /** Of the measurement that the next step takes; 0 for none. */
  effort: number;
}

export function* minimize<Curvature>(
  objective: Objective<Curvature>,
  start: Float64Array,
  budget: Budget,
  host: Host,
): Task<Minimum> {
  const { ended, point, value, gradient, distance, steps } = yield* host.iterate(
    () => begin(objective, start, host),
    function* (search) {
      if (search.distance > 1) yield* advance(objective, search, budget.pairs, host);
      budget.onStep?.(search.steps, search.distance);
      if (search.distance <= 1) search.ended = "converged";
      if (search.ended === "spent" && search.steps < budget.steps) return false;
      // A job saves what a loop returns in later checkpoints.
      Object.assign(search, { pairs: [], curvature: undefined });
      return true;
    },
  );
  return { ended, point, value, gradient, distance, steps };
}

function* begin<Curvature>(objective: Objective<Curvature>, point: Float64Array, host: Host): Task<Search<Curvature>> {
  const at = yield* objective.evaluate(point, { effort: 1 });
  const search: Search<Curvature> = {
    ...at,
    point,
    ended: "spent",
    steps: 0,
    distance: Infinity,
    decrement: Infinity,
    measured: { value: at.value, step: 0, effort: 1 },
    pairs: [],
    direction: point,
    length: 1,
    leastScale: 1,
    effort: 0,
  };
  yield* aim(objective, search, host);
  return search;
}

function* advance<Curvature>(
  objective: Objective<Curvature>,
  search: Search<Curvature>,
  mostPairs: number,
  host: Host,
): Task<void> {
  const { point, value, direction, length, effort } = search;
  const last = {
    curvature: search.curvature as Curvature,
    change: value / search.measured.value,
    carry: carry(search),
  };
  // In units of the value, so that the line search's idea of rounding suits any scale.
  const slope = (-2 * search.decrement) / value;
  const found = yield* searchLine({ value: 1, slope }, length, function* (step) {
    const next = point.slice();
    addMultiple(next, direction, step);
    const at = yield* objective.evaluate(next, effort > 0 && step === length ? { effort, last } : undefined);
    return { value: at.value / value, slope: inner(at.gradient, direction) / value, at, next };
  });
  if (!found) return yield* recover(objective, search, host);

  const { at, next } = found.point;
  if (search.pairs.length > 0) search.leastScale = nextLeastScale(search.leastScale, found.step);
  const pair = pairOf(point, next, search.gradient, at.gradient);
  if (at.curvature && objective.full) search.pairs = [];
  else if (pair) search.pairs = [...search.pairs, pair].slice(-mostPairs);
  Object.assign(search, { point: next, value: at.value, gradient: at.gradient, steps: search.steps + 1 });
  if (at.curvature) adopt(search, at.curvature, effort);
  search.length = search.pairs.length === 0 ? nextLength(found.step, slope, found.point.slope) : 1;
  yield* aim(objective, search, host);
}

/** No step went downhill. Measures afresh with all care, unless that was just done. */
function* recover<Curvature>(objective: Objective<Curvature>, search: Search<Curvature>, host: Host): Task<void> {
  if (search.measured.effort === MOST_EFFORT && search.measured.step === search.steps) {
    search.ended = "stalled";
    return;
  }
  const { curvature } = yield* objective.evaluate(search.point, { effort: MOST_EFFORT });
  Object.assign(search, { pairs: [], length: 1, steps: search.steps + 1 });
  adopt(search, curvature as Curvature, MOST_EFFORT);
  yield* aim(objective, search, host);
}

function adopt<Curvature>(search: Search<Curvature>, curvature: Curvature, effort: number): void {
  search.curvature = curvature;
  search.measured = { value: search.value, step: search.steps, effort };
}

/** Sets the next direction, and whether to measure at its end. */
function* aim<Curvature>(objective: Objective<Curvature>, search: Search<Curvature>, host: Host): Task<void> {
  const { value, gradient, pairs, decrement: before } = search;
  const invert = yield* objective.inverse(search.curvature as Curvature);
  search.direction = quasiNewtonStep(gradient, pairs, invert, search.leastScale);
  const decrement = -inner(gradient, search.direction) / 2;
  // Only rounding can make it negative, so its size is that of the rounding.
  search.decrement = Math.abs(decrement);
  search.distance = objective.distance({ value, gradient }, search.decrement);
  search.effort = nextEffort(search, before, objective);
  yield* host.spend(gradient.length * (10 + 4 * pairs.length));
}
