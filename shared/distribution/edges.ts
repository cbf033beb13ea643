// Whether the targets can be met, and which cells they leave no probability: facial reduction, by linear programme.

import { ON_HYPERPLANE, type Projection } from "../optimize/linear-programme.ts";
import { addMultiple, inner } from "../optimize/vectors.ts";
import { ready, type Task } from "../work/task.ts";
import { Cone, type Scoring } from "./cone.ts";
import { type Face, type Problem, TOLERANCE } from "./problem.ts";
import type { Rows } from "./rows.ts";

export interface Narrowed {
  /** With faces for the cells that get nothing, and with the targets moved to where they hold exactly. */
  problem: Problem;
  /** Whether the targets as they were asked lie outside what is possible, if only within the tolerance. */
  outside: boolean;
}

/** The share of the probability that the first search tries to spread over all cells. */
const FIRST_SPREAD = 1e-3;
/** A spread that moves the target by less than this is lost in rounding. */
const LEAST_PUSH = 2e-14;
/** A target just inside an edge is put on it only if the cells that lose all have at most this probability. */
const MOST_PROBABILITY_LOST = 1e-4;

interface Narrowing {
  current: Narrowed | undefined;
  /** What to go back to, if putting a target on a near edge turns out to break another. */
  beforeSnapping: Narrowed | undefined;
  moved: number;
}

/** Undefined where the targets cannot be met. */
export function* narrow(rows: Rows, problem: Problem): Task<Narrowed | undefined> {
  const start: Narrowing = { current: { problem, outside: false }, beforeSnapping: undefined, moved: 0 };
  const { current } = yield* rows.host.iterate(
    () => ready(start),
    function* (state) {
      const { problem, outside } = state.current as Narrowed;
      const cone = new Cone(rows, problem);
      const projection = yield* cone.project(cone.unit(0));
      const move = projection.outcome === "outside" ? projection.distance * largest(projection.direction) : 0;
      if (state.moved + move > TOLERANCE || !(yield* conditionsCanHold(rows, problem))) {
        state.current = state.beforeSnapping;
        return true;
      }
      const nearest = cone.unit(0);
      if (move > 0) addMultiple(nearest, projection.direction, -projection.distance);
      const edge = problem.bounds?.min ? undefined : yield* findEdge(rows, problem, cone, nearest);
      const moved = move > 0 ? withTargetsMoved(problem, cone, projection) : problem;
      const current = { problem: moved, outside: outside || (move > ON_HYPERPLANE && !state.beforeSnapping) };
      if (edge && !edge.exact) state.beforeSnapping ??= current;
      state.current = edge ? { ...current, problem: { ...moved, faces: [...moved.faces, edge.face] } } : current;
      state.moved += move;
      return edge === undefined;
    },
  );
  return current;
}

function largest(vector: Float64Array): number {
  return vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
}

/** Whether each condition holds in some cell that can have probability. */
function* conditionsCanHold(rows: Rows, problem: Problem): Task<boolean> {
  if (problem.within.every((line) => line < 0)) return true;
  const { weights, first } = rows;
  yield* rows.sum(problem, [], 0, 0, (tile) => {
    for (let i = 0; i < tile.length; i++) weights[i] = Number(tile.logPrior[i] > -Infinity);
    rows.addFeatures(tile, weights, first);
  });
  return problem.within.every((line) => line < 0 || first[line] > 0);
}

function withTargetsMoved(problem: Problem, cone: Cone, { direction, distance }: Projection): Problem {
  const lower = problem.lower.slice();
  const upper = problem.upper.slice();
  // Under bounds the weights' sum may have to give as well, and the means are sums over the prior's scale.
  const whole = cone.boundsAt < 0 ? 1 : 1 - distance * direction[cone.boundsAt];
  if (problem.bounds) lower[problem.lines.length - 1] = upper[problem.lines.length - 1] = whole;
  cone.coordinates.forEach(({ variable, target, slack }, r) => {
    if (variable < 0) return;
    if (slack <= 0) lower[variable] = target * whole - distance * direction[r];
    if (slack >= 0) upper[variable] = target * whole - distance * direction[r];
  });
  return { ...problem, lower, upper };
}

interface Edge {
  face: Face;
  /** Whether the target is on it up to rounding, and not only near it. */
  exact: boolean;
}

/**
 * Asks that every cell keep a little probability. Where that fails, a hyperplane has all cells behind it and the
 * target `gap` behind, so a cell `slack` behind has at most gap / slack. Either that is nothing, or less is asked.
 */
function* findEdge(rows: Rows, problem: Problem, cone: Cone, target: Float64Array): Task<Edge | undefined> {
  const centre = yield* cone.centre();
  for (let spread = FIRST_SPREAD; ; ) {
    const pushed = target.slice();
    addMultiple(pushed, centre, -spread);
    const { outcome, direction } = yield* cone.project(pushed);
    if (outcome === "inside") return undefined;
    const gap = -inner(direction, target);
    const edge = gap <= 2 * TOLERANCE ? yield* edgeAlong(rows, problem, cone.scoring(direction), gap) : undefined;
    if (edge) return edge;
    const depth = -inner(direction, centre);
    spread = Math.min(spread, gap / depth) / 2;
    if (!(gap > LEAST_PUSH && spread > 0)) return undefined;
  }
}

function* edgeAlong(rows: Rows, problem: Problem, { factors, constant }: Scoring, gap: number): Task<Edge | undefined> {
  const rounding = problem.lines.reduce((sum, line, j) => sum + Math.abs(factors[j]) * line.rounding, 0);
  const noise = 10 * ON_HYPERPLANE + rounding;
  const { scores, sums } = rows;
  rows.table.set(factors);
  yield* rows.sum(problem, [Infinity, 0, 0], 0, 0, (tile) => {
    rows.score(problem, tile, scores.fill(constant));
    for (let i = 0; i < tile.length; i++) {
      if (tile.logPrior[i] === -Infinity) continue;
      if (-scores[i] > noise) sums[0] = Math.min(sums[0], -scores[i]);
      sums[1] = Math.max(sums[1], -scores[i]);
      sums[2] = Math.max(sums[2], scores[i]);
    }
  });
  const [nearest, farthest, ahead] = sums;
  const exact = gap <= ON_HYPERPLANE + rounding;
  const near = gap <= TOLERANCE * (farthest + ahead) && gap <= MOST_PROBABILITY_LOST * nearest;
  const slack = Math.max(noise, TOLERANCE * farthest);
  if (!(exact || near) || farthest <= slack) return undefined;
  return { face: { direction: factors, least: -constant - slack }, exact };
}
