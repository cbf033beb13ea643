// Soft targets that are all but certain, and that contradict other targets. Their multipliers are huge and cancel, and
// the rounding of that hides the distribution. It does not hide the compromise: each mean is its target less
// ridge * multiplier.
import type { Task } from "../work/task.ts";
import { isHard, type Problem } from "./problem.ts";
import type { Rows } from "./rows.ts";
import { solveDual } from "./solve-dual.ts";

/** Under a ridge this small, a multiplier of ordinary size moves a mean by about the tolerance. */
const ALL_BUT_CERTAIN = 1e-9;
/** Only the ridges' ratios decide the compromise, so they are raised together to where Newton's method can see them. */
const VISIBLE_RIDGE = 1e-11;
const MOST_STEPS = 200;

/** The problem with each such target moved to its compromise. Undefined if it has none. */
export function* reconcile(rows: Rows, problem: Problem): Task<Problem | undefined> {
  const certain = [...problem.ridge.keys()].filter((j) => problem.ridge[j] > 0 && problem.ridge[j] <= ALL_BUT_CERTAIN);
  if (certain.length === 0) return undefined;
  const largest = certain.reduce((most, j) => Math.max(most, problem.ridge[j]), 0);
  const ridge = problem.ridge.slice();
  for (const j of certain) ridge[j] *= Math.max(1, VISIBLE_RIDGE / largest);
  const { point, end } = yield* solveDual(rows, { ...problem, ridge }, MOST_STEPS);
  if (end === "budget" || end === "unbounded") return undefined;
  const lower = problem.lower.slice();
  const upper = problem.upper.slice();
  for (const j of certain) lower[j] = upper[j] = lower[j] - ridge[j] * point.x[j];
  return { ...problem, lower, upper };
}

/** The problem with each hard target that these means miss moved to them. */
export function withTargetsAt(problem: Problem, means: Float64Array): Problem {
  const lower = problem.lower.slice();
  const upper = problem.upper.slice();
  means.forEach((mean, j) => {
    if (!isHard(problem, j)) return;
    const equality = lower[j] === upper[j];
    if (equality || mean < lower[j]) lower[j] = mean;
    if (equality || mean > upper[j]) upper[j] = mean;
  });
  return { ...problem, lower, upper };
}
