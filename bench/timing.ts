const LEAST_TOTAL_MS = 1000;
const LEAST_RUNS = 3;
/** Work that has taken this long is not run again for the sake of LEAST_RUNS. */
const ENOUGH_MS = 5000;

/** The median milliseconds of runs that fill a second, and are at least three unless they fill five. */
export async function medianMs(work: () => unknown): Promise<number> {
  const times: number[] = [];
  for (let total = 0; total < LEAST_TOTAL_MS || (times.length < LEAST_RUNS && total < ENOUGH_MS); ) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
    total += times[times.length - 1];
  }
  return median(times);
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
