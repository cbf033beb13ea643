// A problem as the solver sees it. Each feature is centred on its target and scaled to a range of 1, and has one variable:
// its multiplier. A quantity's feature is a line of values; a margin's features are a group that shares one line of codes.
import type { Ranges } from "../optimize/newton-step.ts";
import type { Extent } from "./part-reader.ts";
import type { Sample } from "./sample.ts";
import { isConditional, type Margin, type Plan, type Quantity, type Statement } from "./statements.ts";

/** How far a hard constraint may be missed, as a share of its quantity's range. */
export const TOLERANCE = 1e-9;

export interface Bounds {
  min: number;
  max: number;
}

export interface Line {
  /** Its place among the rows' values, or -1 for the constant 1. */
  source: number;
  centre: number;
  halfScale: number;
  /** The rounding of its values, after scaling. */
  rounding: number;
}

export interface Group {
  source: number;
  /** The variable of code 0, the rows outside the margin. Those of the levels follow. */
  start: number;
  levels: number;
  /** For conditional shares: each level's feature is its indicator, less this share of the condition's. */
  shares: number[] | undefined;
}

/** The cells whose score under `direction` is below `least` can have no probability. */
export interface Face {
  direction: Float64Array;
  least: number;
}

/** Replaces a line by (line - sum of factors times lines) / spread. */
export interface Mix {
  line: number;
  factors: Float64Array;
  spread: number;
}

/** The variables of the lines come first. A variable whose range is unlimited is only watched. Plain data. */
export interface Problem extends Ranges {
  lines: Line[];
  groups: Group[];
  /** The square of a soft target's uncertainty, and 0 for a hard one. */
  ridge: Float64Array;
  /** For a conditional feature, the line of its condition; else -1. */
  within: Int32Array;
  /** For each statement, its first line or its group. */
  places: number[];
  /** With bounds, the last line is the constant, whose target keeps the sum at 1. */
  bounds: Bounds | undefined;
  faces: Face[];
  mixes: Mix[];
}

/** All that is known once the rows are read. */
export interface Setting {
  plan: Plan;
  sample: Sample;
  /** What sums and counts are divided by. */
  total: number;
}

function isWatched({ lower, upper }: Ranges, j: number): boolean {
  return lower[j] === -Infinity && upper[j] === Infinity;
}

export function isHard(problem: Problem, j: number): boolean {
  return problem.ridge[j] === 0 && !isWatched(problem, j);
}

/** A conditional range has a feature for each end, since each is the quantity less that end. */
export function endsOf(quantity: Quantity): Extent[] {
  const { min, max } = quantity;
  if (!isConditional(quantity) || min === max || min === -Infinity || max === Infinity) return [{ min, max }];
  return [
    { min, max: Infinity },
    { min: -Infinity, max },
  ];
}

/** What a statement's targets are in, where the problem's are shares and means. */
export function unitOf({ kind }: Statement, { total }: Setting): number {
  return kind === "sum" || kind === "counts" ? total : 1;
}

/** Each level's share of all the weight, or for conditional shares of its condition's. */
export function sharesOf(margin: Margin, { sample, total }: Setting): number[] {
  const factor = margin.kind === "counts" && margin.given ? margin.whole / total : 1;
  return sample.margins[margin.source].levels.map((_, level) => (margin.shares[level] ?? 0) * factor);
}
