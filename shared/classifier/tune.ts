// l2: "auto". Walks downhill in log l2 until the held-out cross entropy turns, and ends at the bottom of a parabola.
import type { Host } from "../work/host.ts";
import { ready, type Task } from "../work/task.ts";
import type { HeldOut, Learner } from "./learner.ts";
import { heldOutLoss } from "./validation.ts";

/** `position` is log(l2 / first) in steps. */
interface Trial {
  position: number;
  cost: number;
}

export interface Tuning<Fit> {
  l2: number;
  fit?: Fit;
  /** The folds, scored at the best penalty that was tried. */
  heldOut: HeldOut[];
  trials: Trial[];
  next: number;
}

/**
 * The deviation of a normal prior on log l2, about the learner's first guess. Many rows overrule it. A few rows, which
 * are often separable, would without it drive the penalty to 0, and every probability to 1.
 */
const PRIOR_DEVIATION = 3;
/** The bottom of the parabola is not worth a fit of its own within this many steps of a trial. */
const NEAR = 0.2;

export function tune<Fit>(learner: Learner<Fit>, folds: number, classCount: number, host: Host): Task<Tuning<Fit>> {
  const { first, step, most, least = 0 } = learner.search;
  const start = (): Task<Tuning<Fit>> => ready({ l2: first, heldOut: [], trials: [], next: 0 });
  return host.iterate(start, function* (state) {
    const position = state.next;
    host.report({ phase: "tuning", iteration: state.trials.length, fraction: state.trials.length / most });
    const heldOut: HeldOut[] = [];
    let { fit } = state;
    for (let fold = 0; fold < folds; fold++) {
      fit = yield* learner.fit({ l2: first * step ** position, fold }, fit);
      heldOut.push(yield* learner.heldOut(fit, fold));
    }
    const cost = heldOutLoss(heldOut, classCount) + ((position * Math.log(step)) / PRIOR_DEVIATION) ** 2 / 2;
    if (state.trials.every((trial) => cost < trial.cost)) state.heldOut = heldOut;
    state.fit = fit;
    state.trials.push({ position, cost });
    state.trials.sort((a, b) => a.position - b.position);

    const { best, next, bracketed } = lookAround(state.trials);
    const refined = !Number.isInteger(position);
    state.next = next;
    state.l2 = first * step ** (bracketed && !refined ? next : best);
    const atEdge = first * step ** next < least;
    return refined || atEdge || state.trials.length >= most || (bracketed && Math.abs(next - best) < NEAR);
  });
}

/** From trials in ascending order: the best one's position, and where to look next. */
function lookAround(trials: Trial[]): { best: number; next: number; bracketed: boolean } {
  const at = trials.reduce((least, { cost }, index) => (cost < trials[least].cost ? index : least), 0);
  const best = trials[at].position;
  if (at === 0) return { best, next: best - 1, bracketed: false };
  if (at === trials.length - 1) return { best, next: best + 1, bracketed: false };
  const riseBelow = trials[at - 1].cost - trials[at].cost;
  const riseAbove = trials[at + 1].cost - trials[at].cost;
  return { best, next: best + (riseBelow - riseAbove) / (2 * (riseBelow + riseAbove)), bracketed: true };
}
