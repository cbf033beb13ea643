// The rows hold a conditional margin as plain indicators. Its features are those, less each level's share of their sum.
import type { Problem } from "./problem.ts";

/** Turns sums of indicators into sums of features, in place. The values are `step` apart, from `offset` on. */
export function toFeatureSums({ groups }: Problem, sums: Float64Array, offset = 0, step = 1): Float64Array {
  for (const { start, levels, shares } of groups) {
    if (!shares) continue;
    const first = offset + (start + 1) * step;
    let whole = 0;
    for (let level = 0; level < levels; level++) whole += sums[first + level * step];
    for (let level = 0; level < levels; level++) sums[first + level * step] -= shares[level] * whole;
  }
  return sums;
}

/** Writes the factors of the indicators that give the same scores as `factors` of the features. */
export function toIndicatorFactors({ groups }: Problem, factors: Float64Array, out: Float64Array): Float64Array {
  for (let j = 0; j < factors.length; j++) out[j] = factors[j];
  for (const { start, levels, shares } of groups) {
    if (!shares) continue;
    let mean = 0;
    for (let level = 0; level < levels; level++) mean += shares[level] * factors[start + 1 + level];
    for (let level = 0; level < levels; level++) out[start + 1 + level] -= mean;
  }
  return out;
}
