// Damped Newton for a smooth convex function plus the cost of ranges (see newton-step.ts). The damping is in
// proportion to the error, so it bounds a step far from the optimum or on a flat stretch, and vanishes near it.
import type { Host } from "../work/host.ts";
import type { Task } from "../work/task.ts";
import { learnCurvature, MatrixModel, type Model, productModel } from "./newton-model.ts";
import {
  type CurvatureWanted,
  DECREASE_GOAL,
  ERROR_GOAL,
  errorAt,
  type Objective,
  type Point,
} from "./newton-objective.ts";
import { hasOpening, open } from "./newton-opening.ts";
import { noiseAt, searchStep, shrinksScale, type Trial } from "./newton-search.ts";
import { planStep, promisedChange } from "./newton-step.ts";

export interface Run<P extends Point> {
  end: "converged" | "unbounded" | "stalled" | "budget" | undefined;
  point: P;
  /** The points at the start and before the last step, without their curvature. */
  first: P;
  previous: P;
  steps: number;
  mostSteps: number;
  error: number;
  /** About the longest step that the damping allows. */
  radius: number;
  leastError: number;
  idleSteps: number;
}

/** No step can improve on this. */
const ERROR_OF_ROUNDING = 2e-15;
/** Where steps are cheap, they go on until the decrease is down to rounding. */
const DECREASE_OF_ROUNDING = 1e-29;
/** A miss of this share of its spread is worth more steps, however small it is for its scale. */
const COARSE = 1e-8;
const FIRST_RADIUS = 1000;
const RADIUS_GROWTH = 8;
const LARGEST_RADIUS = 1e15;
/** A step that promises more than this ends too far from the optimum for an exact Hessian to help. */
const LONG_STEP = 2e-2;
/** One that promises less than this leaves the Hessian much as it was. */
const SHORT_STEP = 1e-3;
/** An old Hessian is replaced once a step leaves more than this share of the error. */
const SLOW_PROGRESS = 0.2;
/** In evaluations: about as many as an exact Hessian saves over a sampled one. */
const DEAR_CURVATURE = 3;
const MOST_IDLE_STEPS = 6;

export function minimize<P extends Point>(
  objective: Objective<P>,
  from: Float64Array,
  mostSteps: number,
  host: Host,
): Task<Run<P>> {
  return host.iterate(
    () => begin(objective, from, mostSteps, host),
    (run) => advance(objective, run, host),
  );
}

function* begin<P extends Point>(
  objective: Objective<P>,
  from: Float64Array,
  mostSteps: number,
  host: Host,
): Task<Run<P>> {
  const opening = hasOpening(objective) ? yield* open(objective, from, host) : undefined;
  const point = opening?.converged ? opening.point : yield* objective.evaluate(opening?.point.x ?? from, "rough");
  const error = errorAt(objective, point);
  const steps = opening?.steps ?? 0;
  return {
    end: opening?.converged || error === 0 ? "converged" : undefined,
    point,
    first: opening?.first ?? point,
    previous: point,
    steps,
    mostSteps: steps + mostSteps,
    error,
    radius: FIRST_RADIUS,
    leastError: error,
    idleSteps: 0,
  };
}

function* advance<P extends Point>(objective: Objective<P>, run: Run<P>, host: Host): Task<boolean> {
  run.end ??= yield* takeStep(objective, run, host);
  if (run.error === 0) run.end = "converged";
  if (run.steps >= run.mostSteps) run.end ??= "budget";
  host.report({ phase: "fitting", iteration: run.steps, distance: run.error, tolerance: ERROR_GOAL });
  return run.end !== undefined;
}

function modelAt<P extends Point>(objective: Objective<P>, { point, error, radius }: Run<P>, host: Host): Model {
  const { multiply, space, cholesky } = objective;
  const curvature = point.curvature as Float64Array;
  const damping: number[] = [];
  for (let j = 0; j < point.scales.length; j++) damping.push(point.scales[j] * (error / radius));
  if (!multiply) return new MatrixModel(space, cholesky, curvature, damping, host);
  const accuracy = Math.max(1e-4, Math.min(0.1, Math.sqrt(error)));
  return productModel((vector) => multiply(point, vector), curvature, damping, accuracy, host);
}

function* takeStep<P extends Point>(objective: Objective<P>, run: Run<P>, host: Host): Task<Run<P>["end"]> {
  const { point, error } = run;
  const near = error <= ERROR_GOAL;
  if (near && objective.multiply) return "converged";
  if (error <= ERROR_OF_ROUNDING && !objective.isCoarse(point, 10 * ERROR_OF_ROUNDING)) return "converged";
  const step = yield* planStep(objective, point.x, point.gradient, modelAt(objective, run, host));
  const slope = promisedChange(objective, point.x, point.gradient, step);
  if (near && -slope <= (objective.reusesCurvature ? DECREASE_GOAL : DECREASE_OF_ROUNDING)) return "converged";

  const wanted = objective.reusesCurvature ? curvatureAfter(-slope, point, objective.curvatureCost) : "exact";
  const found = yield* searchStep(objective, point, step, slope, wanted);
  // Along a flat stretch, steps that chase rounding would only carry the variables away.
  if (!found || (near && found.error > error / 2 && !objective.isCoarse(point, COARSE))) {
    return near && (-slope <= DECREASE_GOAL || error <= ERROR_OF_ROUNDING) ? "converged" : "stalled";
  }

  const unbounded = found.value < objective.floor(found.reached.x);
  if (!found.reached.curvature && !unbounded) {
    const slow = found.length < 1 || found.error > Math.max(SLOW_PROGRESS * error, ERROR_GOAL);
    if (slow) found.reached = yield* objective.evaluate(found.reached.x, "exact");
    else inheritCurvature(point, found.reached);
  }
  record(run, found, nextRadius(run.radius, step, found.length));
  return unbounded ? "unbounded" : run.idleSteps > MOST_IDLE_STEPS ? "stalled" : undefined;
}

/** Rough while the steps are long, then exact once unless that is dear, and from there on the old one, updated. */
function curvatureAfter(decrease: number, { sampled }: Point, cost: number): CurvatureWanted {
  if (decrease > LONG_STEP) return "rough";
  return (sampled ? cost < DEAR_CURVATURE : decrease > SHORT_STEP) ? "exact" : "none";
}

function inheritCurvature(from: Point, to: Point): void {
  const step = to.x.map((value, j) => value - from.x[j]);
  const change = to.gradient.map((value, j) => value - from.gradient[j]);
  to.curvature = from.curvature as Float64Array;
  to.sampled = from.sampled;
  learnCurvature(to.curvature, step, change);
}

function record<P extends Point>(run: Run<P>, { reached, error, decrease }: Trial<P>, radius: number): void {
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
