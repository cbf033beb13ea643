// The range that one feature's mean can have while a problem's constraints hold.
import { inner } from "../optimize/column-basis.ts";
import type { Task } from "../work/task.ts";
import { Cone, WHOLE } from "./cone.ts";
import type { Extent } from "./part-reader.ts";
import { type Problem, TOLERANCE } from "./problem.ts";
import type { Rows } from "./rows.ts";

/** Beyond the mean of any feature. */
const OUTSIDE = 2;
/** A move this small is rounding. */
const SETTLED = 1e-14;
/** A target within the tolerance of the cone that would still move this far is outside for another reason. */
const UNRELATED = 1e-6;
const MOST_MOVES = 100;

/** In the feature's own scale, and for a conditional one over its condition. Undefined where the problem has no solution. */
export function* attainable(rows: Rows, problem: Problem, variable: number): Task<Extent | undefined> {
  const condition = problem.within[variable];
  const denominator = condition < 0 ? WHOLE : { variable: condition, target: 0, slack: 0 };
  const cone = new Cone(rows, problem, [denominator, { variable, target: 0, slack: 0 }]);
  const max = yield* farthest(cone, 1);
  const min = max === undefined ? undefined : yield* farthest(cone, -1);
  return min === undefined || max === undefined ? undefined : { min: Math.min(min, max), max: Math.max(min, max) };
}

/** From outside, moves the mean up to each hyperplane that cuts it off, until none does (Dinkelbach's method). */
function* farthest(cone: Cone, side: 1 | -1): Task<number | undefined> {
  const target = cone.unit(0);
  target[1] = side * OUTSIDE;
  for (let moves = 0; moves < MOST_MOVES; moves++) {
    const { outcome, direction, distance } = yield* cone.project(target);
    if (outcome === "inside") return target[1];
    const move = inner(direction, target) / (side * direction[1]);
    if (!(move > 0 && move < UNRELATED) && distance <= TOLERANCE) return target[1];
    if (!(move > 0 && move <= 2 * OUTSIDE)) return undefined;
    target[1] -= side * move;
    if (move <= SETTLED) return target[1];
  }
  return undefined;
}
