// Damped Newton for a smooth convex function plus the cost of ranges (see newton-step.ts). The damping is in
// proportion to the error, so it bounds a step far from the optimum or on a flat stretch, and vanishes near it.
import type { Workspace } from "../kernels/workspace.ts";
import type { Host } from "../work/host.ts";
import type { Task } from "../work/task.ts";
import type { Cholesky } from "./cholesky.ts";
import { type LinePoint, narrowIn, searchLine, VALUE_NOISE } from "./line-search.ts";
import { learnCurvature, MatrixModel, type Model, productModel } from "./newton-model.ts";
import { aim, miss, planStep, promisedChange, type Ranges, rangeCost } from "./newton-step.ts";

/** `rough` may come from a sample. */
export type CurvatureWanted = "none" | "rough" | "exact";

export interface Point {
  x: Float64Array;
  value: number;
  gradient: Float64Array;
  /** For each variable, the size against which the miss of its derivative is judged. */
  scales: Float64Array;
  /** The whole Hessian; or only its diagonal, where the objective has `multiply`. */
  curvature: Float64Array | undefined;
  /** Whether that is from a sample. */
  sampled: boolean;
}

export interface Objective<P extends Point> extends Ranges {
  evaluate(x: Float64Array, curvature: CurvatureWanted): Task<P>;
  /** The Hessian times a vector, where the matrix is too large to form. */
  multiply?: (at: P, vector: Float64Array) => Task<Float64Array>;
  /** Whether a Hessian costs more than the steps that a fresh one saves. */
  reusesCurvature: boolean;
  /** A value under this proves that there is no minimum. */
  floor(x: Float64Array): number;
  /** Whether misses that are within the goal are still large for the spread of their variables' terms. */
  isCoarse(point: P): boolean;
  space: Workspace;
  cholesky: Cholesky;
}

export interface Run<P extends Point> {
  end?: "converged" | "unbounded" | "stalled" | "budget";
  point: P;
  /** The points at the start and before the last step, without their curvature. */
  first: P;
  previous: P;
  steps: number;
  /** The largest miss of a derivative, over its scale. */
  error: number;
  /** About the longest step that the damping allows. */
  radius: number;
  leastError: number;
  idleSteps: number;
}

export const ERROR_GOAL = 1e-10;
const ERROR_OF_ROUNDING = 1e-14;
/** Of the promised decrease: the square of the distance to the optimum, in the Hessian's own measure. */
const DECREASE_GOAL = 1e-18;
/** Where steps are cheap, they go on until the decrease is down to rounding. */
const DECREASE_OF_ROUNDING = 1e-29;
const FIRST_RADIUS = 1000;
const RADIUS_GROWTH = 8;
const LARGEST_RADIUS = 1e15;
/** A step that promises more than this ends too far from the optimum for an exact Hessian to help. */
const LONG_STEP = 2e-2;
/** One that promises less than this leaves the Hessian much as it was. */
const SHORT_STEP = 1e-3;
/** An old Hessian is replaced once a step leaves more than this share of the error. */
const SLOW_PROGRESS = 0.2;
const MOST_IDLE_STEPS = 6;
/** The rounding of a value, as a share of the variables' total size; in the line search's unit of 1e-12. */
const ROUNDING_PER_SIZE = 1e-3;

export function minimize<P extends Point>(
  objective: Objective<P>,
  from: Float64Array,
  mostSteps: number,
  host: Host,
): Task<Run<P>> {
  return host.iterate(
    () => begin(objective, from),
    (run) => advance(objective, run, mostSteps, host),
  );
}

function* begin<P extends Point>(objective: Objective<P>, from: Float64Array): Task<Run<P>> {
  const point = yield* objective.evaluate(from, "rough");
  const error = errorAt(objective, point);
  const radius = FIRST_RADIUS;
  return {
    end: undefined,
    point,
    first: point,
    previous: point,
    steps: 0,
    error,
    radius,
    leastError: error,
    idleSteps: 0,
  };
}

function* advance<P extends Point>(objective: Objective<P>, run: Run<P>, mostSteps: number, host: Host): Task<boolean> {
  run.end = run.error === 0 ? "converged" : yield* takeStep(objective, run, host);
  if (!run.end && run.steps >= mostSteps) run.end = "budget";
  host.report({ phase: "fitting", iteration: run.steps, distance: run.error, tolerance: ERROR_GOAL });
  return run.end !== undefined;
}

export function totalSize(x: Float64Array): number {
  let sum = 0;
  for (let j = 0; j < x.length; j++) sum += Math.abs(x[j]);
  return sum;
}

function errorAt(ranges: Ranges, { x, gradient, scales }: Point): number {
  let error = 0;
  for (let j = 0; j < x.length; j++) error = Math.max(error, Math.abs(miss(ranges, j, x[j], gradient[j])) / scales[j]);
  return error;
}

function modelAt<P extends Point>(objective: Objective<P>, { point, error, radius }: Run<P>, host: Host): Model {
  const { multiply, space, cholesky } = objective;
  const curvature = point.curvature as Float64Array;
  const damping = point.scales.slice();
  for (let j = 0; j < damping.length; j++) damping[j] *= error / radius;
  if (!multiply) return new MatrixModel(space, cholesky, curvature, damping, host);
  const accuracy = Math.max(1e-4, Math.min(0.1, Math.sqrt(error)));
  return productModel((vector) => multiply(point, vector), curvature, damping, accuracy, host);
}

function* takeStep<P extends Point>(objective: Objective<P>, run: Run<P>, host: Host): Task<Run<P>["end"]> {
  const { point, error } = run;
  const near = error <= ERROR_GOAL;
  if (near && objective.multiply) return "converged";
  const step = yield* planStep(objective, point.x, point.gradient, modelAt(objective, run, host));
  const slope = promisedChange(objective, point.x, point.gradient, step);
  if (near && -slope <= (objective.reusesCurvature ? DECREASE_GOAL : DECREASE_OF_ROUNDING)) return "converged";

  const start = { value: point.value + rangeCost(objective, point.x), slope };
  const wanted = !objective.reusesCurvature ? "exact" : curvatureAfter(-slope, point);
  const found = slope < 0 && (yield* search(objective, run, step, start, wanted));
  // Along a flat stretch, steps that chase rounding would only carry the variables away.
  if (!found || (near && found.point.error > error / 2 && !objective.isCoarse(point))) {
    return near && (-slope <= DECREASE_GOAL || error <= ERROR_OF_ROUNDING) ? "converged" : "stalled";
  }

  const unbounded = found.point.value < objective.floor(found.point.reached.x);
  if (!found.point.reached.curvature && !unbounded) {
    const slow = found.step < 1 || found.point.error > Math.max(SLOW_PROGRESS * error, ERROR_GOAL);
    if (slow) found.point.reached = yield* objective.evaluate(found.point.reached.x, "exact");
    else inheritCurvature(point, found.point.reached);
  }
  record(run, found.point, start.value - found.point.value, nextRadius(run.radius, step, found.step));
  return unbounded ? "unbounded" : run.idleSteps > MOST_IDLE_STEPS ? "stalled" : undefined;
}

/** Rough while the steps are long, then exact once, and from there on the old one, updated. */
function curvatureAfter(decrease: number, { sampled }: Point): CurvatureWanted {
  return decrease > LONG_STEP ? "rough" : sampled || decrease > SHORT_STEP ? "exact" : "none";
}

function* search<P extends Point>(
  objective: Objective<P>,
  run: Run<P>,
  step: Float64Array,
  start: LinePoint,
  wanted: CurvatureWanted,
): Task<{ step: number; point: Trial<P> } | undefined> {
  let [beyond, last] = [1, 1];
  const tryLength = (length: number): Task<Trial<P>> => {
    [beyond, last] = [last, length];
    return trial(objective, run, step, length, length < 1 ? "none" : wanted);
  };
  const found = yield* searchLine(start, 1, tryLength, ROUNDING_PER_SIZE * totalSize(run.point.x));
  const overshot = found && (found.step < 1 || found.point.slope > -start.slope / 2);
  if (!overshot || start.value - found.point.value <= noiseAt(run.point)) return found;
  return yield* narrowIn(start, found, beyond, tryLength);
}

function noiseAt({ x }: Point): number {
  return VALUE_NOISE * (1 + ROUNDING_PER_SIZE * totalSize(x));
}

interface Trial<P> extends LinePoint {
  reached: P;
  error: number;
}

function* trial<P extends Point>(
  objective: Objective<P>,
  run: Run<P>,
  step: Float64Array,
  length: number,
  curvature: CurvatureWanted,
): Task<Trial<P>> {
  const x = run.point.x.slice();
  for (let j = 0; j < x.length; j++) x[j] += length * step[j];
  const reached = yield* objective.evaluate(x, curvature);
  const error = errorAt(objective, reached);
  const value = reached.value + rangeCost(objective, x);
  const unseen = Math.abs(value - run.point.value - rangeCost(objective, run.point.x)) <= noiseAt(reached);
  const gains = unseen && (error < run.error || shrinksScale(run.point, reached));
  let slope = 0;
  for (let j = 0; j < x.length && !gains; j++) {
    if (step[j] !== 0) slope += step[j] * (reached.gradient[j] - aim(objective, j, x[j] || -step[j]));
  }
  return { value, slope, reached, error };
}

/** Variables of a tiny scale are lost in the value and the slope alike. This is how their progress shows. */
function shrinksScale(from: Point, to: Point): boolean {
  for (let j = 0; j < to.scales.length; j++) if (to.scales[j] < 0.9 * from.scales[j]) return true;
  return false;
}

function inheritCurvature(from: Point, to: Point): void {
  const step = to.x.map((value, j) => value - from.x[j]);
  const change = to.gradient.map((value, j) => value - from.gradient[j]);
  to.curvature = from.curvature as Float64Array;
  learnCurvature(to.curvature, step, change);
}

function record<P extends Point>(run: Run<P>, { reached, error }: Trial<P>, decrease: number, radius: number): void {
  const gained =
    error < 0.9 * run.leastError ||
    decrease > noiseAt(reached) ||
    shrinksScale(run.point, reached) ||
    (error <= ERROR_GOAL && radius > run.radius);
  run.idleSteps = gained ? 0 : run.idleSteps + 1;
  run.leastError = Math.min(run.leastError, error);
  run.previous = run.point;
  run.previous.curvature = undefined;
  run.point = reached;
  run.error = error;
  run.radius = radius;
  run.steps++;
}

/** It shrinks to a step that had to be shortened, and grows where it held a good step back. */
function nextRadius(radius: number, step: Float64Array, length: number): number {
  let longest = 0;
  for (let j = 0; j < step.length; j++) longest = Math.max(longest, Math.abs(step[j]));
  if (length < 1) return Math.max(1, Math.min(radius, 2 * length * longest));
  const growth = radius < FIRST_RADIUS || longest * RADIUS_GROWTH ** 2 > radius ? RADIUS_GROWTH : 1;
  return Math.min(radius * growth, LARGEST_RADIUS);
}
