// The weighted mean and population deviation of a column, gathered part by part.
import { inWorkspace } from "../kernels/workspace.ts";

export interface Moments {
  /** Of the values that are present. */
  weight: number;
  mean: number;
  deviation: number;
  missing: boolean;
}

/** A variance below this share of the mean square has lost more than four digits to cancellation. */
const LEAST_SHARE = 1e-4;
/** Squares stay normal doubles within this factor of 1. */
const SAFE_SCALE = 1e140;
/** An even number, whose copies stay in the first cache. */
const ROWS_AT_ONCE = 2048;

export function noMoments(): Moments {
  return { weight: 0, mean: 0, deviation: 0, missing: false };
}

/** One pass, about the first value. A second one follows where that value was far out, or the squares left the range. */
export function momentsOf(values: Float64Array, weights: Float64Array): Moments {
  const origin = values.find((value) => !Number.isNaN(value));
  if (origin === undefined) return { ...noMoments(), missing: values.length > 0 };
  const rough = momentsAbout(values, weights, origin, 1);
  const { mean, deviation } = rough;
  const inRange = deviation > 1 / SAFE_SCALE && deviation < SAFE_SCALE;
  if (inRange && deviation ** 2 > LEAST_SHARE * (mean - origin) ** 2) return rough;
  const reach = values.reduce((most, value) => Math.max(most, Math.abs(value - origin) || 0), 0);
  if (reach === 0) return rough;
  return momentsAbout(values, weights, Number.isFinite(mean) ? mean : origin, 1 / reach);
}

function momentsAbout(values: Float64Array, weights: Float64Array, origin: number, scale: number): Moments {
  const room = Math.min(ROWS_AT_ONCE, values.length) + 1;
  return inWorkspace(16 * room, (space) => {
    const sums = space.f64(4);
    const some = space.unzeroed(Float64Array, room);
    const theirWeights = space.unzeroed(Float64Array, room);
    for (let first = 0; first < values.length; first += ROWS_AT_ONCE) {
      const count = Math.min(ROWS_AT_ONCE, values.length - first);
      some.set(values.subarray(first, first + count));
      some[count] = NaN;
      theirWeights.set(weights.subarray(first, first + count));
      space.kernels.addMoments(sums.byteOffset, some.byteOffset, theirWeights.byteOffset, origin, scale, count);
    }
    const weight = sums[1];
    const shift = sums[2] / weight;
    const deviation = Math.sqrt(Math.max(0, sums[3] / weight - shift * shift)) / scale;
    return { weight, mean: origin + shift / scale, deviation, missing: sums[0] < values.length };
  });
}

export function joinMoments(a: Moments, b: Moments): Moments {
  const missing = a.missing || b.missing;
  if (a.weight === 0 || b.weight === 0) return { ...(a.weight === 0 ? b : a), missing };
  const weight = a.weight + b.weight;
  const rootA = Math.sqrt(a.weight / weight);
  const rootB = Math.sqrt(b.weight / weight);
  const gap = b.mean - a.mean;
  const deviation = Math.hypot(rootA * a.deviation, rootB * b.deviation, rootA * rootB * gap);
  return { weight, mean: a.mean + gap * (b.weight / weight), deviation, missing };
}
