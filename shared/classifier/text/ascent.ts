// Dual coordinate ascent: passes over the rows in random order, until the duality gap is small.
import { figure } from "../../phrases.ts";
import { shuffledOrder } from "../../random.ts";
import { Refusal } from "../../refusal.ts";
import type { Task } from "../../work/task.ts";
import { type Goal, NO_FOLD, vectorCount } from "../learner.ts";
import { certify } from "./certificate.ts";
import type { Rows } from "./rows.ts";
import type { Fit, Solver } from "./solver.ts";
import { type Estimate, shrinkBeliefs } from "./step.ts";

/** The promised gap, relative to the objective. */
export const TOLERANCE = 1e-3;
/** Held-out scores settle long before the objective does. */
const LOOSE_TOLERANCE = 2e-2;
/** A pass's estimate lags: the gap at its end is about this many times smaller. */
const LAG = 3;
const MOST_PASSES = 5000;
const MOST_LOOSE_PASSES = 40;
/** Moves that gain less than this share of the mean row's gap are not worth writing. */
const LEAST_GAIN = 0.01;
/** As the penalty falls, the beliefs' errors fall about as this power of it. */
const ERROR_POWER = 0.8;
/** A job can stop after this much work, a few seconds', or after this many blocks. */
const STEP_WORK = 2e9;
const STEP_BLOCKS = 100;
const ROWS_PER_SPEND = 64;
const TRACE = 0;

interface Ascent {
  fit: Fit;
  passes: number;
  /** How many blocks this pass has been through. */
  visited: number;
  /** The share of their errors that the beliefs keep in the first pass, after a change of penalty. */
  shrink: number;
  estimate: Estimate;
  leastGain: number;
  /** The relative estimate at which the gap is next worth computing. */
  trigger: number;
}

/** Two classes are solved as two opposite vectors, each half of the model's one. */
function penaltyOf(solver: Solver, l2: number): number {
  return vectorCount(solver.matrix.classCount) === 1 ? 2 * l2 : l2;
}

/** Sets the weights for a new penalty, or at first to the classes' shares. Returns the beliefs' shrink. */
function warmUp({ matrix, problem }: Solver, from: Fit, penalty: number): number {
  if (from.version === 0) {
    const logs = problem.shape.classWeights.map(Math.log);
    const mean = logs.reduce((sum, log) => sum + log) / logs.length;
    matrix.plain.set(logs.map((log) => (log - mean) / problem.scales[0]));
    matrix.anchors.set(matrix.plain);
    return 1;
  }
  const shrink = Math.min(1, (penalty / from.penalty) ** ERROR_POWER);
  const factor = (shrink * from.penalty) / penalty;
  const { learnt } = matrix;
  if (factor !== 1) for (let i = 0; i < learnt.length; i++) learnt[i] *= factor;
  return shrink;
}

/**
 * Scaling a plain feature by s charges it l2 / s². The excess is a spring, tied to an anchor, and moving the anchor
 * to the weight after each pass lets the spring go slack: the proximal point method. The intercept is all spring.
 * Returns about what the springs' tension adds to the gap.
 */
function moveAnchors({ matrix, problem }: Solver, penalty: number, move: boolean): number {
  const { plain, anchors, width } = matrix;
  let gap = 0;
  for (let i = 0; i < plain.length; i++) {
    const scale = problem.scales[Math.floor(i / width)];
    const shift = (i < width ? 1 : 1 - scale * scale) * plain[i] - anchors[i];
    gap += (penalty * (shift / scale) ** 2) / 2;
    if (!move) continue;
    plain[i] += shift;
    anchors[i] += shift;
  }
  return gap;
}

function* sweepBlock(solver: Solver, state: Ascent, rows: Rows, fold: number): Task<void> {
  const { step, matrix, host } = solver;
  const { penalty } = state.fit;
  if (state.passes === 0 && state.shrink < 1) shrinkBeliefs(rows, matrix.width, state.shrink);
  const order = shuffledOrder(rows.count, state.passes * state.fit.blocks.length + state.visited);
  for (let first = 0; first < rows.count; first += ROWS_PER_SPEND) {
    let work = 0;
    for (const row of order.subarray(first, first + ROWS_PER_SPEND)) {
      if (fold === NO_FOLD || rows.folds[row] !== fold) {
        const features = step.improve(rows, row, penalty, state.leastGain, state.estimate);
        work += features * (4 + matrix.width / 4) + 12 * matrix.width + 200;
      } else if (state.passes === 0) step.forget(rows, row, penalty);
    }
    yield* host.spend(work);
  }
}

/** Goes on with the pass, for as long as one step of a job may take. */
function* sweep(solver: Solver, state: Ascent, fold: number): Task<void> {
  const { host } = solver;
  const { blocks } = state.fit;
  const order = shuffledOrder(blocks.length, state.passes);
  const [lastWork, lastBlock] = [host.work + STEP_WORK, Math.min(blocks.length, state.visited + STEP_BLOCKS)];
  for (; state.visited < lastBlock && host.work < lastWork; state.visited++) {
    const index = order[state.visited];
    const rows = yield* host.load(blocks[index]);
    yield* sweepBlock(solver, state, rows, fold);
    host.drop(blocks[index]);
    blocks[index] = yield* host.keep(rows);
  }
}

function notConverged(l2: number): Refusal {
  const message = `The text model did not converge with l2 = ${figure(l2, 3)}, which is very small for these rows and their weights. Give a larger l2, or "auto".`;
  return new Refusal("not_converged", message, [{ path: "l2", message }]);
}

/** At the end of a pass: whether the fit is done. If it is not, the next pass is set up. */
function* judge(solver: Solver, state: Ascent, goal: Goal): Task<boolean> {
  const { fit, estimate } = state;
  const loose = goal.fold !== NO_FOLD;
  const tension = moveAnchors(solver, fit.penalty, false);
  const distance =
    state.passes === 0
      ? 1
      : (estimate.gap / LAG + tension) / Math.max(estimate.objective, estimate.gap, Number.MIN_VALUE);
  if (TRACE)
    console.log(
      state.passes + 1,
      "est",
      distance.toExponential(2),
      "rows",
      (estimate.gap / LAG / estimate.objective).toExponential(2),
      "obj",
      estimate.objective.toFixed(2),
    );
  if (loose && (distance <= LOOSE_TOLERANCE || state.passes >= MOST_LOOSE_PASSES)) return true;
  if (!loose && (distance <= state.trigger || state.passes >= MOST_PASSES)) {
    const certificate = yield* certify(solver, fit);
    const gap = certificate.gap / (certificate.objective - certificate.gap);
    if (TRACE) console.log("  gap", gap, certificate);
    if (gap >= 0 && gap <= TOLERANCE) {
      fit.certificate = certificate;
      return true;
    }
    state.trigger = distance * Math.max(0.1, (0.8 * TOLERANCE) / Math.abs(gap));
  }
  if (state.passes >= MOST_PASSES || Number.isNaN(distance)) throw notConverged(goal.l2);
  if (!loose) solver.host.report({ phase: "fitting", iteration: state.passes + 1, distance, tolerance: TOLERANCE });
  const gap = Math.max(Math.min(estimate.gap, estimate.objective), TOLERANCE * estimate.objective);
  state.leastGain = (LEAST_GAIN * gap) / solver.problem.shape.rows / Math.sqrt(solver.matrix.width);
  Object.assign(state, { passes: state.passes + 1, visited: 0, estimate: { gap: 0, objective: 0 } });
  return false;
}

/** Moves the latest fit to the goal. That fit's blocks are used up. */
export function* ascend(solver: Solver, goal: Goal, from: Fit): Task<Fit> {
  const { fit } = yield* solver.host.iterate<Ascent>(
    function* () {
      const penalty = penaltyOf(solver, goal.l2);
      const fit = { blocks: [...from.blocks], slices: [...from.slices], version: from.version, penalty };
      yield* solver.restore(from);
      const shrink = warmUp(solver, from, penalty);
      yield* solver.save(fit);
      const estimate = { gap: 0, objective: 0 };
      return { fit, passes: 0, visited: 0, shrink, estimate, leastGain: FIRST_GAIN, trigger: TOLERANCE };
    },
    function* (state) {
      yield* solver.restore(state.fit);
      if (state.visited === state.fit.blocks.length) {
        if (yield* judge(solver, state, goal)) return true;
        moveAnchors(solver, state.fit.penalty, true);
      }
      yield* sweep(solver, state, goal.fold);
      yield* solver.save(state.fit);
      return false;
    },
  );
  return fit;
}
const FIRST_GAIN = 0;
