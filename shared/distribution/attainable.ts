// The range that one feature's mean can have while a problem's constraints hold.
import { inner } from "../optimize/column-basis.ts";
import { minimize } from "../optimize/newton.ts";
import { ready, type Task } from "../work/task.ts";
import { Cone, WHOLE } from "./cone.ts";
import { dualOf } from "./dual.ts";
import type { Extent } from "./part-reader.ts";
import { type Problem, TOLERANCE } from "./problem.ts";
import { formsMatrix, type Rows } from "./rows.ts";

/** Beyond the mean of any feature. */
const OUTSIDE = 2;
/** A move this small is rounding. */
const SETTLED = 1e-14;
/** A target within the tolerance of the cone that would still move this far is outside for another reason. */
const UNRELATED = 1e-6;
const MOST_MOVES = 100;

/** Under a cap each column of the cone is a whole weighting, and with this many cells it takes thousands of them. */
const MOST_CAPPED_CELLS = 1000;
const FIRST_PULL = 100;
const PULL_GROWTH = 10;
/** Under less, a very uneven prior could still be holding the mean back. */
const LEAST_FINAL_PULL = 1e5;
/** Beyond this, the rounding of the scores would show. */
const MOST_PULL = 1e9;
const STEPS_PER_PULL = 60;

/** In the feature's own scale, and for a conditional one over its condition. Undefined where the problem has no solution. */
export function* attainable(rows: Rows, problem: Problem, variable: number): Task<Extent | undefined> {
  const condition = problem.within[variable];
  const denominator = condition < 0 ? WHOLE : { variable: condition, target: 0, slack: 0 };
  const cone = new Cone(rows, problem, [denominator, { variable, target: 0, slack: 0 }]);
  const capped = (problem.bounds?.max ?? Infinity) < Infinity && rows.sample.cells > MOST_CAPPED_CELLS;
  const pulls = condition < 0 && (capped || !formsMatrix(problem));
  const ends: number[] = [];
  for (const side of [-1, 1] as const) {
    const end =
      (pulls ? yield* pullTowards(rows, problem, variable, side) : undefined) ?? (yield* farthest(cone, side));
    if (end === undefined) return undefined;
    ends.push(end);
  }
  return { min: Math.min(...ends), max: Math.max(...ends) };
}

/**
 * Where the linear programme is slow: a soft target out of reach, ever more certain, until the mean stops moving.
 * Undefined if it does not.
 */
function* pullTowards(rows: Rows, problem: Problem, variable: number, side: 1 | -1): Task<number | undefined> {
  const lower = problem.lower.with(variable, side * OUTSIDE);
  const upper = problem.upper.with(variable, side * OUTSIDE);
  const start = { pull: FIRST_PULL, x: new Float64Array(lower.length), mean: NaN, settled: false };
  const { mean, settled } = yield* rows.host.iterate(
    () => ready(start),
    function* (state) {
      const pulled = { ...problem, lower, upper, ridge: problem.ridge.with(variable, OUTSIDE / state.pull) };
      const { point, error } = yield* minimize(dualOf(rows, pulled), state.x, STEPS_PER_PULL, rows.host);
      const moved = Math.abs(point.means[variable] - state.mean);
      state.settled = error <= TOLERANCE && moved <= TOLERANCE && state.pull >= LEAST_FINAL_PULL;
      state.mean = point.means[variable];
      state.x = point.x.map((value) => value * PULL_GROWTH);
      state.pull *= PULL_GROWTH;
      return state.settled || !(error <= TOLERANCE) || state.pull > MOST_PULL;
    },
  );
  return settled ? mean : undefined;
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
