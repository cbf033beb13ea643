// The plain features: the intercept, the numbers and the levels.
//
// A row's step shrinks as its squared length grows, and standardised numbers would dwarf a text's length of 1. So the
// solver sees a plain feature multiplied by a small scale s, which charges it penalty / s². The excess is a spring,
// tied to an anchor. Moving the anchor to the weight after each pass lets the spring go slack, and leaves the true
// penalty: the proximal point method. The intercept, which is free, is all spring.
import type { Shape } from "../learner.ts";
import type { WeightMatrix } from "./matrix.ts";

/** What the intercept, and all the other plain features together, add to a row's squared length. */
const INTERCEPT_SQUARE = 0.03;
const PLAIN_SQUARE = 0.2;
/** A feature of few rows, such as a rare level, slows nothing, and needs this much over all its rows to move at all. */
const LEAST_MASS = 100;

/** `masses` has the sum of each feature's squares. */
export function plainScales(shape: Shape, masses: Float64Array): Float64Array {
  const share = PLAIN_SQUARE / (shape.numberCount + shape.levelCounts.length);
  return masses.map((mass, feature) =>
    Math.sqrt(Math.min(1, Math.max(feature === 0 ? INTERCEPT_SQUARE : share, LEAST_MASS / mass))),
  );
}

/** Starts the intercepts at the classes' shares. */
export function placeAnchors(matrix: WeightMatrix, scales: Float64Array, classWeights: Float64Array): void {
  const logs = classWeights.map(Math.log);
  const mean = logs.reduce((sum, log) => sum + log) / logs.length;
  matrix.plain.set(logs.map((log) => (log - mean) / scales[0]));
  matrix.anchors.set(matrix.plain);
}

/** How far anchor i is from where its spring would be slack. */
function stretch({ plain, anchors, width }: WeightMatrix, i: number, scale: number): number {
  return (i < width ? 1 : 1 - scale * scale) * plain[i] - anchors[i];
}

/** About what the springs add to the duality gap. */
export function tension(matrix: WeightMatrix, scales: Float64Array, penalty: number): number {
  let squares = 0;
  for (let i = 0; i < matrix.plain.length; i++) {
    const scale = scales[Math.floor(i / matrix.width)];
    squares += (stretch(matrix, i, scale) / scale) ** 2;
  }
  return (penalty * squares) / 2;
}

export function moveAnchors(matrix: WeightMatrix, scales: Float64Array): void {
  for (let i = 0; i < matrix.plain.length; i++) {
    const shift = stretch(matrix, i, scales[Math.floor(i / matrix.width)]);
    matrix.plain[i] += shift;
    matrix.anchors[i] += shift;
  }
}
