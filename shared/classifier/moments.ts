// The weighted mean and population deviation of a column, gathered part by part.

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
  let weight = 0;
  let sum = 0;
  let squares = 0;
  let missing = false;
  for (let i = 0, count = values.length; i < count; i++) {
    const offset = (values[i] - origin) * scale;
    if (Number.isNaN(offset)) {
      missing = true;
      continue;
    }
    const own = weights[i];
    const weighted = own * offset;
    weight += own;
    sum += weighted;
    squares += weighted * offset;
  }
  const shift = sum / weight;
  const deviation = Math.sqrt(Math.max(0, squares / weight - shift * shift)) / scale;
  return { weight, mean: origin + shift / scale, deviation, missing };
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
