// Dual coordinate ascent: passes over the rows until the duality gap is small.
import { figure } from "../../phrases.ts";
import { Refusal } from "../../refusal.ts";
import { ready, type Task } from "../../work/task.ts";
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
/** A job can stop only where the weights are stored, which is after this much work or this many groups of blocks. */
const WORK_BETWEEN_SAVES = 1e9;
const GROUPS_BETWEEN_SAVES = 30;

interface Ascent {
  fit: Fit;
  pass: Pass;
  /** The estimated relative gap at which the true one is next worth computing. */
  trigger: number;
  /** The pass has ended, and by its estimate the fit is good enough. */
  seemsDone: boolean;
}

function begin(from: Fit): Ascent {
  const fit = { duals: [...from.duals], slices: [...from.slices], version: from.version, penalty: from.penalty };
  return { fit, pass: firstPass(), trigger: TOLERANCE, seemsDone: false };
}

/** Gives the fit its penalty, and weights to match. Returns the share of their errors that the beliefs must keep. */
function warmUp({ matrix, problem }: Solver, fit: Fit, l2: number): number {
  const from = fit.penalty;
  // Two classes are solved as two opposite vectors, each half of the model's one.
  fit.penalty = vectorCount(matrix.classCount) === 1 ? 2 * l2 : l2;
  if (fit.version === 0) {
    placeAnchors(matrix, problem.scales, problem.shape.classWeights);
    return 1;
  }
  const shrink = Math.min(1, (fit.penalty / from) ** ERROR_POWER);
  const factor = (shrink * from) / fit.penalty;
  const { learnt } = matrix;
  if (factor !== 1) for (let i = 0; i < learnt.length; i++) learnt[i] *= factor;
  return shrink;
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

/** At the end of a pass. */
function seemsDone(solver: Solver, state: Ascent, goal: Goal): boolean {
  const passes = state.pass.index + 1;
  const distance = distanceOf(solver, state);
  if (Number.isNaN(distance)) throw notConverged(goal.l2);
  if (goal.fold !== NO_FOLD) return distance <= LOOSE_TOLERANCE || passes >= MOST_LOOSE_PASSES;
  solver.host.report({ phase: "fitting", iteration: passes, distance, tolerance: state.trigger });
  return distance <= state.trigger || passes >= MOST_PASSES;
}

function* isCertified(solver: Solver, state: Ascent, l2: number): Task<boolean> {
  const certificate = yield* certify(solver, state.fit);
  const allowed = TOLERANCE * (certificate.objective - certificate.gap);
  if (certificate.gap <= allowed) {
    state.fit.certificate = certificate;
    return true;
  }
  if (state.pass.index + 1 >= MOST_PASSES) throw notConverged(l2);
  state.trigger = distanceOf(solver, state) * Math.max(0.1, (0.7 * allowed) / certificate.gap);
  return false;
}

/** Sweeps until the fit seems done, or it is time to save it. */
function* climb(solver: Solver, state: Ascent, goal: Goal): Task<void> {
  const { host, matrix, problem } = solver;
  const { fit } = state;
  const hasEnded = (): boolean => state.pass.visited === problem.blocks.length;
  const lastWork = host.work + WORK_BETWEEN_SAVES;
  let groups = 0;
  if (state.pass.index === 0 && state.pass.visited === 0) state.pass.shrink = warmUp(solver, fit, goal.l2);
  do {
    if (hasEnded()) {
      moveAnchors(matrix, problem.scales);
      state.pass = nextPass(solver, state.pass, TOLERANCE);
    }
    yield* sweep(solver, state.pass, fit, goal.fold);
    state.seemsDone = hasEnded() && seemsDone(solver, state, goal);
  } while (!state.seemsDone && host.work < lastWork && ++groups < GROUPS_BETWEEN_SAVES);
  yield* solver.save(fit);
}

/** Moves the latest fit to the goal. That fit's blocks are used up. */
export function* ascend(solver: Solver, goal: Goal, from: Fit): Task<Fit> {
  const { fit } = yield* solver.host.iterate(
    () => ready(begin(from)),
    function* (state) {
      yield* solver.restore(state.fit);
      if (state.seemsDone && (goal.fold !== NO_FOLD || (yield* isCertified(solver, state, goal.l2)))) return true;
      yield* climb(solver, state, goal);
      return false;
    },
  );
  return fit;
}
