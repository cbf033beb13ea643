import type { ReweightAnswer } from "maxent-edge";
import { assertNear, type Case, type Cases } from "../case.ts";
import { categoryColumns } from "../data/tables.ts";
import { rSurvey } from "../peers.ts";

export const EIGHT_MARGINS = [2, 6, 4, 5, 9, 3, 7, 4];

type Margin = { shares: string; equals: Record<string, number> };

function sharesUnder(levels: readonly string[], weightOf: (row: number) => number): Record<string, number> {
  const sums: Record<string, number> = {};
  for (const [row, level] of levels.entries()) sums[level] = (sums[level] ?? 0) + weightOf(row);
  const total = Object.values(sums).reduce((a, b) => a + b);
  return Object.fromEntries(Object.entries(sums).map(([level, sum]) => [level, sum / total]));
}

/** Each level's share of the sample, moved by up to a fifth. */
export function shiftedMargins(columns: Record<string, string[]>): Margin[] {
  return Object.entries(columns).map(([shares, levels], index) => ({
    shares,
    equals: sharesUnder(levels, (row) => 1 + 0.2 * Math.cos(index + 2 * Number(levels[row].slice(1)))),
  }));
}

function rakeCase(rows: number, levelCounts: number[], bounds?: { min: number; max: number }): Case<ReweightAnswer> {
  const columns = categoryColumns(rows, levelCounts);
  const constraints = shiftedMargins(columns);
  const targets = constraints.flatMap(({ shares, equals }) =>
    Object.entries(equals).map((entry) => `${shares},${entry}\n`),
  );
  return {
    operation: "reweight",
    tableKey: "data",
    columns,
    fields: { constraints, bounds },
    peers: (csv) => rSurvey(csv, `column,level,share\n${targets.join("")}`, Object.values(bounds ?? {})),
    check({ weights, effectiveSampleSize }, peers) {
      for (const { shares, equals } of constraints) {
        const achieved = sharesUnder(columns[shares], (row) => weights[row]);
        for (const level in equals) assertNear(achieved[level], equals[level], 1e-9, `the share of ${shares} ${level}`);
      }
      for (const peer of peers)
        assertNear(effectiveSampleSize, peer.answer.effectiveSampleSize, 1e-6 * rows, "the effective size");
    },
  };
}

export const reweightCases: Cases = {
  "rake, 1,000 rows on 4 margins": () => rakeCase(1000, [2, 6, 4, 5]),
  "rake, 100,000 rows on 8 margins": () => rakeCase(100_000, EIGHT_MARGINS),
  "rake with bounds, 20,000 rows on 8 margins": () => rakeCase(20_000, EIGHT_MARGINS, { min: 0.5, max: 2 }),
  "rake, many levels: 20,000 rows, 300 levels": () => rakeCase(20_000, [250, 48, 2]),
};
