/** -sum p log p, in nats. Held to its bounds, 0 and log n, which rounding could cross. */
export function entropy(probabilities: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < probabilities.length; i++) {
    const p = probabilities[i];
    if (p > 0) sum -= p * Math.log(p);
  }
  return Math.max(0, Math.min(sum, Math.log(probabilities.length)));
}

/** Below this |p - q| / (p + q), the logarithm would cancel against the difference. */
const SERIES_REACH = 0.1;
const SERIES = [1 / 17, 1 / 15, 1 / 13, 1 / 11, 1 / 9, 1 / 7, 1 / 5, 1 / 3];

/**
 * p log(p / q) - (p - q): one outcome's part of the divergence, never negative. Pass `difference` where it is known
 * better than p - q. With v = (p - q) / (p + q), it is (p - q) v + 2 p (v³/3 + v⁵/5 + …).
 */
export function divergenceTerm(p: number, q: number, difference = p - q): number {
  if (p === 0) return q;
  const v = difference / (p + q);
  if (Math.abs(v) >= SERIES_REACH) return p * logRatio(p, q) - difference;
  let series = 0;
  for (let i = 0; i < SERIES.length; i++) series = (series + SERIES[i]) * v * v;
  return difference * v + 2 * p * v * series;
}

/** One logarithm, unless the ratio itself overflows. */
function logRatio(p: number, q: number): number {
  return p / q < Infinity ? Math.log(p / q) : Math.log(p) - Math.log(q);
}
