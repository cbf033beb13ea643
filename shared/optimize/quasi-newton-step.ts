import { addMultiple, inner } from "./vectors.ts";

/** A step s, the change y of the gradient over it, and s·y. */
export interface Pair {
  step: Float64Array;
  change: Float64Array;
  product: number;
}

/** Undefined where rounding hid the curvature along the step. */
export function pairOf(
  from: Float64Array,
  to: Float64Array,
  before: Float64Array,
  after: Float64Array,
): Pair | undefined {
  const step = to.slice();
  addMultiple(step, from, -1);
  const change = after.slice();
  addMultiple(change, before, -1);
  const product = inner(step, change);
  return product > 0 ? { step, change, product } : undefined;
}

/** -H gradient, where H is `invert`, scaled to fit the latest pair, and then updated by every pair (Nocedal, 1980). */
export function quasiNewtonStep(
  gradient: Float64Array,
  pairs: Pair[],
  invert: (vector: Float64Array) => void,
  leastScale: number,
): Float64Array {
  const direction = new Float64Array(gradient.length);
  addMultiple(direction, gradient, -1);
  const shares = new Float64Array(pairs.length);
  for (let j = pairs.length - 1; j >= 0; j--) {
    shares[j] = inner(pairs[j].step, direction) / pairs[j].product;
    addMultiple(direction, pairs[j].change, -shares[j]);
  }
  invert(direction);
  const latest = pairs.at(-1);
  if (latest) {
    const inverted = latest.change.slice();
    invert(inverted);
    const scale = Math.max(leastScale, latest.product / inner(inverted, latest.change));
    for (let i = 0, size = direction.length; i < size; i++) direction[i] *= scale;
  }
  for (const [j, { step, change, product }] of pairs.entries()) {
    addMultiple(direction, step, shares[j] - inner(change, direction) / product);
  }
  return direction;
}
