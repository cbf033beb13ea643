// When a fit is done. Each rule gives a distance, and at most 1 is done.
import type { Design } from "./design.ts";

export type Rule = (value: number, gradient: Float64Array, decrement: number, full: boolean) => number;

/** Of the objective, relatively; and with no penalty, of the balance equations too. */
export const TOLERANCE = 1e-8;
/** Near enough to compare held-out losses, or to start a full fit from. */
const LOOSE_TOLERANCE = 1e-4;
/** The decrement must be this much smaller than the tolerance: it is an estimate, from a sampled Hessian. */
const DECREMENT_MARGIN = 100;
/** With too small a penalty for the bound, the decrement stands alone, and may be off by this much: */
const ALONE_MARGIN = { fullHessian: 1e6, partOfIt: 1e10 };

export const loosely: Rule = (value, _gradient, decrement, full) =>
  ((full ? 1 : 3) * decrement) / (LOOSE_TOLERANCE * value);

/** By chance alone, a sample's optimum lies about half a row's loss for each variable below that of the truth. */
export function withinNoise({ variables, totalWeight, rows }: Design): Rule {
  return (_value, _gradient, decrement) => decrement / ((variables * totalWeight) / rows / 4);
}

/** The largest miss of the balance equations, for each unit of weight. */
export function balanceResidual({ totalWeight }: Design, gradient: Float64Array): number {
  let largest = 0;
  for (let at = 0; at < gradient.length; at++) largest = Math.max(largest, Math.abs(gradient[at]));
  return largest / totalWeight;
}

export function exactly(design: Design, l2: number): Rule {
  return (value, gradient, decrement, full) => {
    const alone = decrement * (full ? ALONE_MARGIN.fullHessian : ALONE_MARGIN.partOfIt);
    if (l2 === 0) return Math.max(alone / value, balanceResidual(design, gradient)) / TOLERANCE;
    const gap = Math.max(DECREMENT_MARGIN * decrement, Math.min(alone, dualityGap(design, gradient, l2)));
    return gap / (TOLERANCE * value);
  };
}

/**
 * With the intercepts at their best, the objective is within |gradient|² / (2 l2) of its optimum. Moving them there
 * changes the weights' gradient by theirs times a mean row, so that much is added.
 */
function dualityGap({ width, numberCount, categories }: Design, gradient: Float64Array, l2: number): number {
  let ofIntercepts = 0;
  let ofWeights = 0;
  for (let line = 0; line < gradient.length; line += width) {
    ofIntercepts += gradient[line] ** 2;
    for (let at = line + 1; at < line + width; at++) ofWeights += gradient[at] ** 2;
  }
  return (Math.sqrt(ofWeights) + Math.sqrt((numberCount + categories) * ofIntercepts)) ** 2 / (2 * l2);
}
