// How well a point meets a problem's hard constraints.
import { type DualPoint, FAINTEST_CONDITION } from "./dual.ts";
import { isHard, type Problem, TOLERANCE } from "./problem.ts";

export function hasFaintCondition({ within }: Problem, { means }: DualPoint): boolean {
  return within.some((line) => line >= 0 && !(means[line] > TOLERANCE));
}

/** The largest miss, as a share of its range. */
export function residualOf(problem: Problem, means: Float64Array): number {
  const { lower, upper, within } = problem;
  let residual = 0;
  for (let j = 0; j < means.length; j++) {
    const whole = within[j] < 0 ? 1 : means[within[j]];
    if (!(whole > FAINTEST_CONDITION)) return Infinity;
    if (isHard(problem, j)) residual = Math.max(residual, (lower[j] - means[j]) / whole, (means[j] - upper[j]) / whole);
  }
  // The level that follows from the others is missed by what they are, together.
  for (const { start, levels } of problem.groups) {
    let together = 0;
    for (let j = start + 1; j <= start + levels; j++) if (isHard(problem, j)) together += means[j] - lower[j];
    residual = Math.max(residual, Math.abs(together) / (within[start + 1] >= 0 ? means[within[start + 1]] : 1));
  }
  return residual;
}
