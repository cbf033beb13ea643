import type { SolveAnswer } from "maxent-edge";
import { assertNear, type Case, type Cases } from "../case.ts";
import { numberColumns, spreadOf } from "../data/tables.ts";
import { python } from "../peers.ts";

type Numbers = Record<string, Float64Array>;
type Mean = { mean: string; equals?: number; min?: number; max?: number };

function meanUnder(probabilities: ArrayLike<number>, values: Float64Array): number {
  return values.reduce((sum, value, row) => sum + probabilities[row] * value, 0);
}

/** Targets that some distribution meets: the means after tilting each column by up to `strength` of its deviations. */
export function tiltedMeans(columns: Numbers, strength = 0.5): Mean[] {
  const all = Object.values(columns);
  const scores = new Float64Array(all[0].length);
  for (const [index, values] of all.entries()) {
    const { mean, deviation } = spreadOf(values);
    const slope = (strength * Math.cos(2.4 * index)) / deviation / Math.sqrt(all.length / 2);
    for (let row = 0; row < scores.length; row++) scores[row] += slope * (values[row] - mean);
  }
  const weights = scores.map(Math.exp);
  const total = weights.reduce((a, b) => a + b);
  return Object.entries(columns).map(([mean, values]) => ({ mean, equals: meanUnder(weights, values) / total }));
}

function solveCase(columns: Numbers, constraints = tiltedMeans(columns)): Case<SolveAnswer> {
  return {
    operation: "solve",
    tableKey: "outcomes",
    columns,
    fields: { constraints },
    peers: (csv) => python("solve", csv, { constraints }),
    check({ probabilities, entropy }, peers) {
      for (const { mean, equals = NaN, min = equals, max = equals } of constraints) {
        const values = columns[mean];
        const range = values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b));
        assertNear(
          meanUnder(probabilities, values),
          (min + max) / 2,
          (max - min) / 2 + 1e-9 * range,
          `the mean of ${mean}`,
        );
      }
      for (const peer of peers) assertNear(entropy, peer.answer.entropy, 1e-3, `the entropy, beside ${peer.name},`);
    },
  };
}

export const solveCases: Cases = {
  "solve, Berger's Burgers": () => solveCase({ price: Float64Array.of(1, 2, 3, 8) }, [{ mean: "price", equals: 2.5 }]),
  "solve, 10,000 × 12": () => solveCase(numberColumns(10_000, 12)),
  "solve, 200,000 × 30": () => solveCase(numberColumns(200_000, 30)),
  "solve with ranges, 10,000 × 12": () => {
    const columns = numberColumns(10_000, 12);
    const ranges = tiltedMeans(columns).map(({ mean, equals = NaN }) => {
      const slack = 0.05 * spreadOf(columns[mean]).deviation;
      return { mean, min: equals - slack, max: equals + slack };
    });
    return solveCase(columns, ranges);
  },
  "solve, wide: 3,000 × 200": () => solveCase(numberColumns(3000, 200)),
  "solve, tall: 400,000 × 2": () => solveCase(numberColumns(400_000, 2)),
  "solve, ill-conditioned: 20,000 × 7 powers": () => {
    const grid = Float64Array.from({ length: 20_000 }, (_, row) => (row + 0.5) / 20_000);
    return solveCase(
      Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((power) => [`x${power}`, grid.map((x) => x ** power)])),
    );
  },
  "solve, nearly infeasible: 10,000 × 12": () => {
    const columns = numberColumns(10_000, 12);
    return solveCase(columns, tiltedMeans(columns, 12));
  },
};
