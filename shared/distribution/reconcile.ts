// Soft targets that are all but certain, and that contradict other targets. Their multipliers are huge and cancel, and
// the rounding of that hides the distribution. It does not hide the compromise: each mean is its target less
// ridge * multiplier.
import type { Task } from "../work/task.ts";
import { isHard, type Problem } from "./problem.ts";
import type { Rows } from "./rows.ts";
import { solveDual } from "./solve-dual.ts";

/** Under a ridge this small, a missed target's multiplier is so large that its rounding nears the tolerance. */
const ALL_BUT_CERTAIN = 1e-7;
/** Makes a target yield to others, while an ordinary multiplier moves it by far less than the tolerance. */
export const YIELDING_RIDGE = 1e-12;
/** In ranges. Further out, a target less its miss cancels to no better than the tolerance. */
const FARTHEST = 1e6;
/** Only the ridges' ratios decide the compromise, so they are raised together to where Newton's method can see them. */
const VISIBLE_RIDGE = 1e-11;
const MOST_STEPS = 200;

/** The problem with each such target moved to its compromise. Undefined if it has none. */
export function* reconcile(rows: Rows, problem: Problem): Task<Problem | undefined> {
  // A target many ranges out of reach pulls as hard as a near one that is so many times as certain.
  const give = problem.ridge.map((ridge, j) => ridge && ridge / Math.max(1, Math.abs(problem.lower[j])));
  const certain = [...give.keys()].filter((j) => give[j] > 0 && give[j] <= ALL_BUT_CERTAIN);
  if (certain.length === 0 || certain.some((j) => Math.abs(problem.lower[j]) > FARTHEST)) return undefined;
  const largest = certain.reduce((most, j) => Math.max(most, give[j]), 0);
  const ridge = problem.ridge.slice();
  for (const j of certain) ridge[j] *= Math.max(1, VISIBLE_RIDGE / largest);
  const { point, end } = yield* solveDual(rows, { ...problem, ridge }, MOST_STEPS);
  if (end === "budget" || end === "unbounded") return undefined;
  const lower = problem.lower.slice();
  const upper = problem.upper.slice();
  for (const j of certain) {
    lower[j] = upper[j] = lower[j] - ridge[j] * point.x[j];
    ridge[j] = YIELDING_RIDGE;
  }
  return { ...problem, lower, upper, ridge };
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
