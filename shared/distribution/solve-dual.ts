import { minimize, type Run } from "../optimize/newton.ts";
import type { Task } from "../work/task.ts";
import { type DualPoint, dualOf } from "./dual.ts";
import { type Problem, TOLERANCE } from "./problem.ts";
import type { Rows } from "./rows.ts";

const TIGHTENING = 4;
const MOST_STAGES = 20;

/** Minimises the dual, from the prior unless `from` is given. */
export function solveDual(rows: Rows, problem: Problem, mostSteps: number, from?: Float64Array): Task<Run<DualPoint>> {
  if (!from && problem.bounds && problem.ridge.some((ridge) => ridge > 0))
    return solveHeldBack(rows, problem, mostSteps);
  return minimize(dualOf(rows, problem), from ?? new Float64Array(problem.lower.length), mostSteps, rows.host);
}

/** A plain search first: it settles most, and on an edge the stages carry the hard targets' multipliers away. */
function* solveHeldBack(rows: Rows, problem: Problem, mostSteps: number): Task<Run<DualPoint>> {
  const plain = yield* solveDual(rows, problem, mostSteps, new Float64Array(problem.lower.length));
  if (plain.end === "unbounded" || plain.error <= TOLERANCE) return plain;
  const staged = yield* tighten(rows, problem, mostSteps);
  return staged.error < plain.error ? staged : plain;
}

/**
 * Where bounds hold soft targets back, their multipliers are large, and the others must follow within a narrow band, so
 * from afar each step crosses one kink. This starts with wide ridges, and narrows them in stages to the problem's own.
 */
function* tighten(rows: Rows, problem: Problem, mostSteps: number): Task<Run<DualPoint>> {
  const size = problem.ridge.length;
  const least = problem.ridge.reduce((least, ridge) => (ridge > 0 ? Math.min(least, ridge) : least), 1);
  // The first ridges are about a level's share, which is its own curvature.
  const stages = Math.min(Math.ceil(-Math.log(least * size) / Math.log(TIGHTENING)), MOST_STAGES);
  let from: Float64Array = new Float64Array(size);
  let last: Run<DualPoint> | undefined;
  for (let left = Math.max(stages, 0); ; left--) {
    const ridge = problem.ridge.map((own) => own * TIGHTENING ** left);
    const run = yield* solveDual(rows, { ...problem, ridge }, mostSteps, from);
    const whole = { ...run, first: (last ?? run).first, steps: (last?.steps ?? 0) + run.steps };
    if (left === 0 || run.end === "unbounded") return whole;
    const before = (last ?? run).point.x;
    from = run.point.x.map((value, j) => value + TIGHTENING * (value - before[j]));
    last = whole;
  }
}
