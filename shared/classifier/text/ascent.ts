// Dual coordinate ascent: passes over the rows until the duality gap is small.
import { figure } from "../../phrases.ts";
import { Refusal } from "../../refusal.ts";
import type { Task } from "../../work/task.ts";
import { type Goal, NO_FOLD, vectorCount } from "../learner.ts";
import { moveAnchors, placeAnchors, tension } from "./anchors.ts";
import { certify } from "./certificate.ts";
import { firstPass, nextPass, type Pass, sweep } from "./pass.ts";
import type { Fit, Solver } from "./solver.ts";

/** The promised gap, relative to the objective. */
const TOLERANCE = 1e-3;
/** Held-out scores settle long before the objective does. */
const LOOSE_TOLERANCE = 2e-2;
/** A pass sees each row just before its step, so the gap at its end is about this share of what it saw. */
const LAG = 0.7;
const MOST_PASSES = 5000;
const MOST_LOOSE_PASSES = 60;
/** As the penalty falls, the beliefs' errors fall about as this power of it. */
const ERROR_POWER = 0.8;

interface Ascent {
  fit: Fit;
  pass: Pass;
  /** The estimated relative gap at which the true one is next worth computing. */
  trigger: number;
}

/** Rescales the weights for a new penalty. Returns the share of their errors that the beliefs must keep to match. */
function warmUp({ matrix }: Solver, from: number, penalty: number): number {
  const shrink = Math.min(1, (penalty / from) ** ERROR_POWER);
  const factor = (shrink * from) / penalty;
  const { learnt } = matrix;
  if (factor !== 1) for (let i = 0; i < learnt.length; i++) learnt[i] *= factor;
  return shrink;
}

function* begin(solver: Solver, l2: number, from: Fit): Task<Ascent> {
  const { matrix, problem } = solver;
  // Two classes are solved as two opposite vectors, each half of the model's one.
  const penalty = vectorCount(matrix.classCount) === 1 ? 2 * l2 : l2;
  const fit = { blocks: [...from.blocks], slices: [...from.slices], version: from.version, penalty };
  yield* solver.restore(from);
  if (from.version === 0) placeAnchors(matrix, problem.scales, problem.shape.classWeights);
  const shrink = from.version === 0 ? 1 : warmUp(solver, from.penalty, penalty);
  yield* solver.save(fit);
  return { fit, pass: firstPass(shrink), trigger: TOLERANCE };
}

/** The relative gap, as the pass that has just ended saw it. The first pass saw another problem's beliefs. */
function distanceOf({ matrix, problem }: Solver, { fit, pass }: Ascent): number {
  const gap = LAG * pass.estimate.gap + tension(matrix, problem.scales, fit.penalty);
  return pass.index === 0 ? 1 : gap / Math.max(pass.estimate.objective, gap, Number.MIN_VALUE);
}

function notConverged(l2: number): Refusal {
  const message =
    `The text model did not converge: l2 = ${figure(l2, 3)} is too small for these rows and their weights. ` +
    'Give a larger "l2", or leave it to "auto".';
  return new Refusal("not_converged", message, [{ path: "l2", message }]);
}

function* isDone(solver: Solver, state: Ascent, goal: Goal): Task<boolean> {
  const passes = state.pass.index + 1;
  const distance = distanceOf(solver, state);
  if (Number.isNaN(distance)) throw notConverged(goal.l2);
  if (goal.fold !== NO_FOLD) return distance <= LOOSE_TOLERANCE || passes >= MOST_LOOSE_PASSES;
  solver.host.report({ phase: "fitting", iteration: passes, distance, tolerance: state.trigger });
  if (distance > state.trigger && passes < MOST_PASSES) return false;
  const certificate = yield* certify(solver, state.fit);
  const allowed = TOLERANCE * (certificate.objective - certificate.gap);
  if (certificate.gap <= allowed) {
    state.fit.certificate = certificate;
    return true;
  }
  if (passes >= MOST_PASSES) throw notConverged(goal.l2);
  state.trigger = distance * Math.max(0.1, (0.7 * allowed) / certificate.gap);
  return false;
}

/** Moves the latest fit to the goal. That fit's blocks are used up. */
export function* ascend(solver: Solver, goal: Goal, from: Fit): Task<Fit> {
  const { fit } = yield* solver.host.iterate(
    () => begin(solver, goal.l2, from),
    function* (state) {
      yield* solver.restore(state.fit);
      if (state.pass.visited === state.fit.blocks.length) {
        if (yield* isDone(solver, state, goal)) return true;
        moveAnchors(solver.matrix, solver.problem.scales);
        state.pass = nextPass(solver, state.pass, TOLERANCE);
      }
      yield* sweep(solver, state.pass, state.fit, goal.fold);
      yield* solver.save(state.fit);
      return false;
    },
  );
  return fit;
}
