// The range that one feature's mean can have while a problem's constraints hold.

import { minimize } from "../optimize/newton.ts";
import { inner } from "../optimize/vectors.ts";
import { ready, type Task } from "../work/task.ts";
import { Cone, WHOLE } from "./cone.ts";
import { dualOf } from "./dual.ts";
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

/** Under a cap each column of the cone is a whole weighting, and with this many cells it takes thousands of them. */
const MOST_CAPPED_CELLS = 1000;
/** The linear programme's work grows with the cube of the levels. */
const MOST_LEVELS_IN_CONE = 120;
const FIRST_PULL = 1;
const PULL_GROWTH = 10;
/** Under less, a very uneven prior could still be holding the mean back. */
const LEAST_FINAL_PULL = 1e5;
/** Beyond this, the rounding of the scores would show. */
const MOST_PULL = 1e9;
/** The scores are about as large as the pull, and the means carry their rounding. */
const ROUNDING_PER_PULL = 4 * Number.EPSILON;
const STEPS_PER_PULL = 60;

/** In the feature's own scale, and for a conditional one over its condition. Undefined where the problem has no solution. */
export function* attainable(rows: Rows, problem: Problem, variable: number): Task<Extent | undefined> {
  const condition = problem.within[variable];
  const denominator = condition < 0 ? WHOLE : { variable: condition, target: 0, slack: 0 };
  const cone = new Cone(rows, problem, [denominator, { variable, target: 0, slack: 0 }]);
  const capped = (problem.bounds?.max ?? Infinity) < Infinity && rows.sample.cells > MOST_CAPPED_CELLS;
  const wide = problem.lower.length - problem.lines.length > MOST_LEVELS_IN_CONE;
  const pull = condition < 0 ? pullMean : pullRatio;
  const ends: number[] = [];
  for (const side of [-1, 1] as const) {
    let end = capped || wide ? yield* pull(rows, problem, variable, side) : undefined;
    // A level's range only improves a message, which is not worth a slow programme.
    if (!wide || variable < problem.lines.length) end ??= yield* farthest(cone, side);
    if (end === undefined) return undefined;
    ends.push(end);
  }
  return { min: Math.min(...ends), max: Math.max(...ends) };
}

/**
 * Where the linear programme is slow: a soft target out of reach, ever more certain, until its mean stops moving.
 * Gives all the means there, or undefined if it does not stop.
 */
function* pullTowards(rows: Rows, problem: Problem, variable: number, side: 1 | -1): Task<Float64Array | undefined> {
  const lower = problem.lower.with(variable, side * OUTSIDE);
  const upper = problem.upper.with(variable, side * OUTSIDE);
  const none: Float64Array = new Float64Array(lower.length);
  const start = { pull: FIRST_PULL, x: none, last: none, means: none, settled: false };
  const { means, settled } = yield* rows.host.iterate(
    () => ready(start),
    function* (state) {
      const pulled = { ...problem, lower, upper, ridge: problem.ridge.with(variable, OUTSIDE / state.pull) };
      const { point, error } = yield* minimize(dualOf(rows, pulled), state.x, STEPS_PER_PULL, rows.host);
      const moved = Math.abs(point.means[variable] - state.means[variable]);
      const allowed = TOLERANCE + ROUNDING_PER_PULL * state.pull;
      state.settled = error <= allowed && moved <= allowed && state.pull >= LEAST_FINAL_PULL;
      state.means = point.means;
      // In the end, the multipliers are linear in the pull.
      state.x = point.x.map((value, j) => value + PULL_GROWTH * (value - state.last[j]));
      state.last = point.x;
      state.pull *= PULL_GROWTH;
      return state.settled || !(error <= allowed) || state.pull > MOST_PULL;
    },
  );
  return settled ? means : undefined;
}

function* pullMean(rows: Rows, problem: Problem, variable: number, side: 1 | -1): Task<number | undefined> {
  return (yield* pullTowards(rows, problem, variable, side))?.[variable];
}

/** From inside, centres a conditional line on its best mean so far, until no pull improves on that (Dinkelbach's method). */
function* pullRatio(rows: Rows, problem: Problem, variable: number, side: 1 | -1): Task<number | undefined> {
  const line = problem.lines[variable];
  if (!line) return undefined;
  // A free line is centred on its greatest value, so it runs from -1 to 0.
  let ratio = side > 0 ? -1 : 0;
  for (let moves = 0; moves < MOST_MOVES; moves++) {
    const lines = problem.lines.with(variable, { ...line, centre: line.centre + 2 * line.halfScale * ratio });
    const means = yield* pullTowards(rows, { ...problem, lines }, variable, side);
    if (!means) return undefined;
    const whole = means[problem.within[variable]];
    if (side * means[variable] <= TOLERANCE) return moves > 0 || whole > TOLERANCE ? ratio : undefined;
    ratio += means[variable] / whole;
  }
  return undefined;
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
