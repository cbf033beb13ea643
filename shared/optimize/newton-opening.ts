// Where one Hessian costs many evaluations, quasi-Newton steps go first, for about as long. They often finish the job.
import type { Host } from "../work/host.ts";
import { ready, type Task } from "../work/task.ts";
import { DECREASE_GOAL, ERROR_GOAL, errorAt, type Objective, type Point } from "./newton-objective.ts";
import { searchStep } from "./newton-search.ts";
import { promisedChange } from "./newton-step.ts";
import { type Pair, pairOf, quasiNewtonStep } from "./quasi-newton-step.ts";

export interface Opening<P> {
  first: P;
  point: P;
  steps: number;
  converged: boolean;
  diagonal: Float64Array;
  pairs: Pair[];
}

const LEAST_CURVATURE_COST = 6;
/** Newton's method would take about this many Hessians. */
const HESSIANS_SAVED = 3;
/** Steps that do not leave this share of the error each, on the whole, would take too long. */
const SLOWEST_PACE = 0.6;
const STEPS_OF_GRACE = 6;
const MOST_PAIRS = 20;

/** Only equalities: a range would need the Hessian to say which of its ends holds. */
export function hasOpening<P extends Point>(objective: Objective<P>): boolean {
  const { lower, upper, curvatureCost, reusesCurvature } = objective;
  return reusesCurvature && curvatureCost >= LEAST_CURVATURE_COST && lower.every((value, j) => value === upper[j]);
}

export function* open<P extends Point>(objective: Objective<P>, from: Float64Array, host: Host): Task<Opening<P>> {
  const first = yield* objective.evaluate(from, "diagonal");
  const diagonal = first.curvature as Float64Array;
  return yield* host.iterate<Opening<P>>(
    () => ready({ first, point: first, steps: 0, converged: false, diagonal, pairs: [] }),
    (opening) => advance(objective, opening),
  );
}

function* advance<P extends Point>(objective: Objective<P>, opening: Opening<P>): Task<boolean> {
  const { point, diagonal, pairs } = opening;
  const error = errorAt(objective, point);
  const misses = point.gradient.map((derivative, j) => derivative - objective.lower[j]);
  const invert = (vector: Float64Array): void => {
    for (let j = 0; j < vector.length; j++) vector[j] /= diagonal[j];
  };
  const step = quasiNewtonStep(misses, pairs, invert, 0);
  const slope = promisedChange(objective, point.x, point.gradient, step);
  opening.converged = error <= ERROR_GOAL && -slope <= DECREASE_GOAL;
  const onPace = error <= errorAt(objective, opening.first) * SLOWEST_PACE ** (opening.steps - STEPS_OF_GRACE);
  if (opening.converged || !onPace || opening.steps > STEPS_OF_GRACE + HESSIANS_SAVED * objective.curvatureCost)
    return true;

  const found = Number.isFinite(slope) ? yield* searchStep(objective, point, step, slope, "none") : undefined;
  if (!found) return true;
  const pair = pairOf(point.x, found.reached.x, point.gradient, found.reached.gradient);
  if (pair) opening.pairs = [...pairs.slice(1 - MOST_PAIRS), pair];
  opening.point = found.reached;
  opening.steps++;
  return found.value < objective.floor(found.reached.x);
}
