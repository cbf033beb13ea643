// Counts different values by their hashes, in fixed memory and to about 1%: HyperLogLog. Their order does not matter.

/** For each bucket of hashes, the longest run of leading zeros that one of them had, plus 1. */
export type Distinct = Uint8Array;

const BUCKET_BITS = 14;
const BUCKETS = 2 ** BUCKET_BITS;
/** The harmonic mean overstates by the inverse of this. */
const CORRECTION = 1 / (2 * Math.LN2);
/** With fewer values to a bucket, the share of empty buckets tells more. */
const LIGHT_LOAD = 2.5;

export function noneDistinct(): Distinct {
  return new Uint8Array(BUCKETS);
}

export function addHash(distinct: Distinct, hash: number): void {
  const bucket = hash & (BUCKETS - 1);
  const run = Math.clz32(hash | (BUCKETS - 1)) + 1;
  if (run > distinct[bucket]) distinct[bucket] = run;
}

export function countOf(distinct: Distinct): number {
  let empty = 0;
  let sum = 0;
  for (let bucket = 0; bucket < BUCKETS; bucket++) {
    if (distinct[bucket] === 0) empty++;
    sum += 1 / (1 << distinct[bucket]);
  }
  const load = (CORRECTION * BUCKETS) / sum;
  return Math.round(BUCKETS * (load < LIGHT_LOAD && empty > 0 ? Math.log(BUCKETS / empty) : load));
}
