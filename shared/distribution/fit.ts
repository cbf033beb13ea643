// Newton first, which settles most problems and proves it. A linear programme only where that leaves a doubt.
import { ON_HYPERPLANE } from "../optimize/linear-programme.ts";
import type { Run } from "../optimize/newton.ts";
import { factorizePart } from "../optimize/newton-model.ts";
import { ERROR_GOAL, totalSize } from "../optimize/newton-objective.ts";
import { rangeCost } from "../optimize/newton-step.ts";
import { figure } from "../phrases.ts";
import { Refusal } from "../refusal.ts";
import type { Task } from "../work/task.ts";
import { toIndicatorFactors } from "./conditional-shares.ts";
import { unmix, untangle } from "./dependence.ts";
import { type DualPoint, dualOf, evaluateDual } from "./dual.ts";
import { type Narrowed, narrow } from "./edges.ts";
import { isHard, type Problem, TOLERANCE } from "./problem.ts";
import { reconcile, withTargetsAt, YIELDING_RIDGE } from "./reconcile.ts";
import { hasFaintCondition, residualOf } from "./residual.ts";
import { formsMatrix, type Rows } from "./rows.ts";
import { solveDual } from "./solve-dual.ts";

export interface Solution {
  /** As it was solved: with its faces and mixes. */
  problem: Problem;
  point: DualPoint;
  /** The point of the first step, which is the prior unless the problem began with faces. */
  first: DualPoint;
  steps: number;
  /** The largest miss of a hard constraint. */
  residual: number;
}

/** There is none. `blame` is large for the variables that the search pushed hardest. */
export interface NoSolution {
  blame: Float64Array;
}

/** Enough for nearly every problem that is well inside what is possible. */
const FIRST_STEPS = 25;
/** With bounds or many levels the linear programme is slow, and Newton gets longer. */
const PATIENT_STEPS = 200;
const MOST_STEPS = 1000;
/** A feature that keeps this much variance of its own is further than the tolerance from any edge. */
const SAFE_VARIANCE = 1e-7;
/** Scores that the rounding of the cells' values moves by more than this may be a fit to that rounding. */
const SAFE_SCORE_NOISE = 1e-7;
/** A search that has settled in spite of more than this has done so by luck. */
const MOST_SCORE_ROUNDING = 1e-5;
/** The change in a cell's log probability, in one step, that marks it as on its way to 0. */
const FALLING = -0.1;
const MOST_FACES = 20;

function open(rows: Rows, problem: Problem): Task<Run<DualPoint>> {
  return solveDual(rows, problem, problem.bounds || !formsMatrix(problem) ? PATIENT_STEPS : FIRST_STEPS);
}

function provesNone({ end, point }: Run<DualPoint>): boolean {
  return end === "unbounded" || point.logNormalizer === -Infinity;
}

export function* fit(rows: Rows, problem: Problem): Task<Solution | NoSolution> {
  const run = yield* open(rows, problem);
  if (provesNone(run)) return { blame: run.point.x };
  const found = solutionOf(problem, problem, run, run);
  if (run.end === "converged" && found.residual <= TOLERANCE) {
    if (yield* isClearOfEdges(rows, problem, run.point)) return found;
    if (!formsMatrix(problem)) return yield* withoutFallingCells(rows, problem, run, found);
  }
  const nearest = yield* fitNearest(rows, problem, run);
  if (nearest) return nearest;
  const narrowed = yield* narrow(rows, yield* untangle(rows, problem, false));
  return (narrowed && (yield* fitNarrowed(rows, problem, narrowed, run))) ?? { blame: run.point.x };
}

/** Whether `fit` would find a distribution. Any that meets the targets shows it, exact zeros or not. */
export function* canBeMet(rows: Rows, problem: Problem): Task<boolean> {
  const run = yield* open(rows, problem);
  if (provesNone(run)) return false;
  const allowed = run.end === "converged" ? TOLERANCE : ERROR_GOAL;
  if (residualOf(problem, run.point.means) <= allowed && !hasFaintCondition(problem, run.point)) return true;
  const nearest = yield* fitNearest(rows, problem, run);
  if (nearest) return !("blame" in nearest);
  const narrowed = yield* narrow(rows, yield* untangle(rows, problem, false));
  return (
    narrowed !== undefined && (!narrowed.outside || (yield* fitNarrowed(rows, problem, narrowed, run)) !== undefined)
  );
}

/**
 * With too many levels for a linear programme, where margins disagree in their last digits: the targets are moved to
 * their least-squares compromise, if that is near enough. Undefined where this settles nothing.
 */
function* fitNearest(rows: Rows, asked: Problem, opening: Run<DualPoint>): Task<Solution | NoSolution | undefined> {
  if (formsMatrix(asked)) return undefined;
  const ridge = asked.ridge.map((own, j) => (isHard(asked, j) ? YIELDING_RIDGE : own));
  const compromise = yield* solveDual(rows, { ...asked, ridge }, PATIENT_STEPS, new Float64Array(ridge.length));
  if (!isSettled(compromise)) return undefined;
  if (residualOf(asked, compromise.point.means) > TOLERANCE) {
    return provesOutside(rows, asked, opening.point) ? { blame: opening.point.x } : undefined;
  }
  const moved = withTargetsAt(asked, compromise.point.means);
  const run = yield* solveDual(rows, moved, PATIENT_STEPS);
  const found = solutionOf(asked, moved, opening, run);
  if (run.end !== "converged" || found.residual > TOLERANCE) return undefined;
  return (yield* isClearOfEdges(rows, moved, run.point)) ? found : yield* withoutFallingCells(rows, asked, run, found);
}

/** Whether the targets cannot be met exactly. The dual's own floor asks more: that they be missed by the tolerance. */
function provesOutside(rows: Rows, problem: Problem, { x, value }: DualPoint): boolean {
  return value + rangeCost(problem, x) < dualOf(rows, problem).floor(x) + (TOLERANCE - ON_HYPERPLANE) * totalSize(x);
}

/** Undefined for targets just outside what is possible, where the nearest distribution misses one by too much. */
function* fitNarrowed(
  rows: Rows,
  asked: Problem,
  narrowed: Narrowed,
  opening: Run<DualPoint>,
): Task<Solution | undefined> {
  const problem = yield* untangle(rows, narrowed.problem, true);
  const unchanged =
    problem.faces.length === asked.faces.length && problem.lower.every((lower, j) => lower === asked.lower[j]);
  const goesOn = unchanged && problem.mixes.length === 0 && scoreRounding(opening.point) <= SAFE_SCORE_NOISE;
  let run = yield* solveDual(rows, problem, MOST_STEPS, goesOn ? opening.point.x : undefined);
  const reconciled =
    isSettled(run) && scoreRounding(run.point) <= MOST_SCORE_ROUNDING ? undefined : yield* reconcile(rows, problem);
  if (reconciled) run = yield* solveDual(rows, reconciled, MOST_STEPS);
  const solution = solutionOf(asked, problem, opening, run);
  if (isSettled(run) && solution.residual <= TOLERANCE) return solution;
  if (narrowed.outside && isSettled(run)) return undefined;
  if (hasFaintCondition(asked, run.point)) {
    const fault = 'The best distribution leaves the condition of a "given" less probability than a number can hold';
    throw new Refusal("not_converged", `${fault}. Give that condition a least "probability" of its own.`);
  }
  const miss = figure(Math.min(1, Math.max(run.error, solution.residual) || 1), 2);
  const state = `The targets can be met, but after ${solution.steps} steps one is still missed by ${miss} of its range`;
  const advice = "Drop a constraint that the others all but imply, or widen a very small uncertainty.";
  throw new Refusal("not_converged", `${state}, where ${TOLERANCE} is allowed. ${advice}`);
}

/** The most that the multipliers' own rounding can move a score. */
function scoreRounding({ x }: DualPoint): number {
  return Number.EPSILON * totalSize(x);
}

function isSettled({ end, error }: Run<DualPoint>): boolean {
  return end === "converged" || (end === "stalled" && error <= TOLERANCE);
}

function solutionOf(asked: Problem, solved: Problem, opening: Run<DualPoint>, run: Run<DualPoint>): Solution {
  const steps = run === opening ? run.steps : opening.steps + run.steps;
  const residual = residualOf(asked, unmix(solved, run.point).means);
  return { problem: solved, point: run.point, first: opening.first, steps, residual };
}

/** Whether a point that meets the targets shows that they force no cell to 0, and that it has fitted no rounding. */
function* isClearOfEdges(rows: Rows, problem: Problem, point: DualPoint): Task<boolean> {
  let noise = scoreRounding(point);
  for (let j = 0; j < problem.lines.length; j++) noise += Math.abs(point.x[j]) * problem.lines[j].rounding;
  if (noise > SAFE_SCORE_NOISE) return false;
  // The distance to an edge is at least the lightest cell's probability, as a share of the range in that direction.
  if (problem.bounds?.min || point.logLightest > Math.log(TOLERANCE)) return true;
  if (!formsMatrix(problem) || hasFaintCondition(problem, point)) return false;

  const { curvature } = yield* evaluateDual(rows, problem, point.x, "exact");
  const hard = Int8Array.from(point.x, (_, j) => Number(isHard(problem, j)));
  const { cholesky } = rows;
  factorizePart(rows.space, cholesky, curvature as Float64Array, new Float64Array(hard.length), hard);
  const pivots = Array.from(cholesky.order.subarray(0, cholesky.rank), (j, k) => cholesky.factor[j * hard.length + k]);
  return pivots.filter((pivot) => pivot ** 2 > SAFE_VARIANCE).length === hard.filter(Boolean).length;
}

/**
 * With too many levels for a linear programme. Cells that were still falling fast in the step that met the targets
 * hold less than the error, so they are given nothing, provided that the targets are then met again.
 */
function* withoutFallingCells(rows: Rows, asked: Problem, opening: Run<DualPoint>, found: Solution): Task<Solution> {
  for (let run = opening, solution = found; ; ) {
    const { point, previous } = run;
    const step = point.x.map((value, j) => value - previous.x[j]);
    if (step.every((value) => Math.abs(value) < -FALLING / (asked.groups.length + asked.lines.length + 1)))
      return solution;
    const direction = toIndicatorFactors(asked, step, step.slice());
    const face = { direction, least: FALLING + point.logNormalizer - previous.logNormalizer };
    const problem = { ...solution.problem, faces: [...solution.problem.faces, face] };
    run = yield* solveDual(rows, problem, PATIENT_STEPS);
    const next = solutionOf(asked, problem, opening, run);
    if (run.error > ERROR_GOAL || next.residual > TOLERANCE || problem.faces.length > MOST_FACES) return solution;
    solution = next;
  }
}
