// How far to step, and when and how well to measure the curvature again. These choices affect only the speed.

export interface Pace {
  value: number;
  /** The decrease that the next step promises. */
  decrement: number;
  steps: number;
  /** The value, step and effort of the last measurement. */
  measured: { value: number; step: number; effort: number };
}

export const MOST_EFFORT = 64;
/** A measurement may cost this many evaluations for each step that the last one served. */
const COST_PER_STEP = 4;
/** Shares of the value: once the first has been shed the curvature is stale, and before the second it cannot be. */
const MOVED = { far: 0.05, little: 1e-4 };
/** A step that leaves more than this share of the decrement is slow. */
const SLOW = 0.1;
/** The measurement that serves the last steps is worth more care. */
const LATE_EFFORT = 3;
/** Slow steps in a row, near the optimum, before the measurement is blamed. Part of a Hessian is slow anyway. */
const PATIENCE = { full: 2, part: 10 };
const MOST_CARRIED = 0.25;
const LONGEST_STEP = 1.5;

/** The share of the value that will have been shed since the last measurement, once the next step is taken. */
function movement({ measured, value, decrement }: Pace): number {
  return (measured.value - value + decrement) / value;
}

/** After a long step the curvature can collapse in some direction. Part of the old one keeps the next step sane. */
export function carry(pace: Pace): number {
  return Math.max(0, Math.min(MOST_CARRIED, movement(pace)));
}

/** With what effort to measure at the end of the next step; 0 for not at all. */
export function nextEffort(
  pace: Pace,
  lastDecrement: number,
  objective: { full: boolean; refreshCost: number },
): number {
  const { measured, decrement, steps } = pace;
  const age = steps - measured.step + 1;
  if (age * COST_PER_STEP < objective.refreshCost * measured.effort) return 0;
  const moved = movement(pace);
  if (moved > MOVED.far) return 1;
  if (decrement <= SLOW * lastDecrement) return 0;
  if (moved > MOVED.little) return LATE_EFFORT;
  if (!objective.full) return age > PATIENCE.part ? LATE_EFFORT : 0;
  return age > PATIENCE.full ? Math.min(4 * measured.effort, MOST_EFFORT) : 0;
}

/**
 * Where the curvature falls along the way, as a logistic loss's does, Newton's steps fall short. The next is tried at
 * the length that would have suited the last, judged by its relative slopes at both ends.
 */
export function nextLength(step: number, slopeBefore: number, slopeAfter: number): number {
  if (-slopeBefore < 2 * MOVED.little) return 1;
  const suited = step / (1 - Math.min(slopeAfter / slopeBefore, 0.9));
  return Math.max(1, Math.min(suited, LONGEST_STEP));
}

/**
 * L-BFGS scales its preconditioner to fit the last step. A few stiff directions, which the past steps take care of,
 * would so shrink all the others: the scale may fall below 1 only as far as steps have had to be cut.
 */
export function nextLeastScale(leastScale: number, step: number): number {
  return Math.min(1, leastScale * (step < 1 ? step : 2));
}
