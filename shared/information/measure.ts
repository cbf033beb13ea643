import { plural } from "../phrases.ts";
import { invalid, type Warning } from "../refusal.ts";
import { divergenceTerm, entropy } from "./entropy.ts";
import { type Base, checkWhole, natsPerUnit } from "./proportions.ts";

export interface MeasureRequest {
  p: ArrayLike<number>;
  q?: ArrayLike<number>;
  normalize?: boolean;
  base?: Base;
}

export interface Measures {
  entropy: number;
  maxEntropy: number;
  perplexity: number;
  crossEntropy?: number;
  divergence?: number;
  jensenShannon?: number;
  warnings: Warning[];
}

interface Distribution {
  amounts: ArrayLike<number>;
  /** Of the amounts; infinite where it overflows. */
  sum: number;
  logSum: number;
  shares: Float64Array;
}

export function measure(request: MeasureRequest): Measures {
  const unit = natsPerUnit(request.base);
  const warnings: Warning[] = [];
  const advice = ' For counts or percentages, set "normalize": true.';
  const read = (amounts: ArrayLike<number>, path: string): Distribution => {
    const distribution = normalised(amounts, path);
    if (!request.normalize) warnings.push(...checkWhole(distribution.sum, `"${path}"`, path, { advice }));
    return distribution;
  };
  const p = read(request.p, "p");
  const nats = entropy(p.shares);
  const own = { entropy: nats / unit, maxEntropy: Math.log(p.shares.length) / unit, perplexity: Math.exp(nats) };
  if (!request.q) return { ...own, warnings };

  if (request.q.length !== request.p.length) {
    const lengths = `"p" has ${plural(request.p.length, "number")} and "q" has ${request.q.length}`;
    throw invalid("q", `${lengths}. Give each one number for every outcome.`);
  }
  const { divergence, jensenShannon } = compare(p, read(request.q, "q"));
  return {
    ...own,
    crossEntropy: (nats + divergence) / unit,
    divergence: divergence / unit,
    jensenShannon: jensenShannon / unit,
    warnings,
  };
}

function normalised(amounts: ArrayLike<number>, path: string): Distribution {
  let sum = 0;
  let largest = 0;
  for (let i = 0; i < amounts.length; i++) {
    sum += amounts[i];
    if (amounts[i] > largest) largest = amounts[i];
  }
  if (sum === 0) throw invalid(path, `The sum of "${path}" is 0. At least one number must be above 0.`);
  const shares = new Float64Array(amounts.length);
  if (sum === Infinity) {
    for (let i = 0; i < amounts.length; i++) shares[i] = amounts[i] / largest;
    const scaled = normalised(shares, path);
    return { amounts, sum, logSum: scaled.logSum + Math.log(largest), shares: scaled.shares };
  }
  for (let i = 0; i < amounts.length; i++) shares[i] = amounts[i] / sum;
  return { amounts, sum, logSum: Math.log(sum), shares };
}

function compare(p: Distribution, q: Distribution): { divergence: number; jensenShannon: number } {
  const differences = differencesOfShares(p, q);
  let divergence = 0;
  let twiceJensenShannon = 0;
  for (let i = 0; i < differences.length; i++) {
    const a = p.shares[i];
    const b = q.shares[i];
    const difference = differences[i];
    if (b > 0) divergence += divergenceTerm(a, b, difference);
    else if (q.amounts[i] === 0) divergence += p.amounts[i] > 0 ? Infinity : 0;
    // A share too small for a double still has a logarithm.
    else if (a > 0) divergence += a * (Math.log(a) - Math.log(q.amounts[i]) + q.logSum - 1);
    const middle = (a + b) / 2;
    if (middle > 0)
      twiceJensenShannon += divergenceTerm(a, middle, difference / 2) + divergenceTerm(b, middle, -difference / 2);
  }
  return { divergence, jensenShannon: Math.min(twiceJensenShannon / 2, Math.LN2) };
}

/** Sums this near each other are one scale, in which the amounts can be subtracted before any division rounds them. */
const SAME_SCALE = 1e-3;

/** p/P - q/Q = (p - q)/P - (q/Q)(P - Q)/P */
function differencesOfShares(p: Distribution, q: Distribution): Float64Array {
  const differences = new Float64Array(p.shares.length);
  const sameScale = Math.abs(p.sum / q.sum - 1) < SAME_SCALE;
  let excess = 0;
  for (let i = 0; sameScale && i < differences.length; i++) excess += p.amounts[i] - q.amounts[i];
  for (let i = 0; i < differences.length; i++) {
    differences[i] = sameScale
      ? (p.amounts[i] - q.amounts[i] - q.shares[i] * excess) / p.sum
      : p.shares[i] - q.shares[i];
  }
  return differences;
}
