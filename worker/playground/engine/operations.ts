// What the engine's thread can do. Whatever has an entry for each row is boiled down or made a Blob before it leaves.
import { extent, rollup, tickStep } from "d3-array";
import type { LocalOptions, ReweightRequest, ReweightSummary } from "../../../sdk/local.ts";
import * as local from "../../../sdk/local.ts";

export { describeTable, evaluate, solve, train } from "../../../sdk/local.ts";

export interface Weighting extends ReweightSummary {
  rows: number;
  lightest: number;
  heaviest: number;
  histogram: { from: number; to: number; rows: number }[];
}

const BINS = 30;
/** Keeps weights that differ only by rounding in one bin. */
const ROUNDING = 1e-6;

export async function reweight(request: ReweightRequest, options: LocalOptions): Promise<Weighting> {
  const { weights, ...summary } = await local.reweight(request, options);
  const [lightest, heaviest] = extent(weights) as [number, number];
  const width = tickStep(0, heaviest, BINS);
  const rowsByBin = rollup(
    weights,
    (members) => members.length,
    (weight) => Math.floor(weight / width + ROUNDING),
  );
  const histogram = [...rowsByBin].map(([index, rows]) => ({ from: index * width, to: (index + 1) * width, rows }));
  return { ...summary, rows: weights.length, lightest, heaviest, histogram };
}

export async function reweightFile(request: ReweightRequest, options: LocalOptions): Promise<Blob> {
  const { csv } = await local.reweightCsv(request, options);
  return new Blob([csv], { type: "text/csv" });
}
