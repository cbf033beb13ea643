// Statements as features. Each feature is centred on its target and scaled to a range of 1, and has one variable:
// its multiplier. A quantity's feature is a line of values; a margin's features are a group that shares one line of codes.
import type { Ranges } from "../optimize/newton-step.ts";
import { quote } from "../phrases.ts";
import { invalid } from "../refusal.ts";
import type { Extent } from "./part-reader.ts";
import type { Sample } from "./sample.ts";
import { isConditional, isMargin, type Margin, type Plan, type Quantity, type Statement } from "./statements.ts";

/** How far a hard constraint may be missed, as a share of its quantity's range. */
export const TOLERANCE = 1e-9;
/** Where that is finer than this many roundings of the quantity's values, they take its place. */
const ROUNDINGS_ALLOWED = 4;
/** Its inverse is still finite. */
const SMALLEST_SCALE = 1e-300;
/** A feature lies within 1 of its centre, so a hard target is no less out of reach for being moved in to here. */
const FAR = 4;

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

interface Variables {
  lower: number[];
  upper: number[];
  ridge: number[];
  within: number[];
  /** Features whose target is their greatest value (side 1) or their least. Undefined where no row may get 0. */
  edges: { variable: number; side: number; rounding: number }[] | undefined;
}

export function isWatched({ lower, upper }: Ranges, j: number): boolean {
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

export function problemOf(setting: Setting, statements: readonly Statement[], bounds: Bounds | undefined): Problem {
  const variables: Variables = { lower: [], upper: [], ridge: [], within: [], edges: bounds?.min ? undefined : [] };
  const lines: Line[] = [];
  const plainLine = (source: number, lower: number, upper: number): number => {
    addVariable(variables, lower, upper, 0, -1);
    return lines.push({ source, centre: 0, halfScale: 0.5, rounding: 0 }) - 1;
  };
  const conditionLines: number[] = [];
  const within = statements.map((statement) => {
    if (!isConditional(statement)) return -1;
    const { index } = statement.given;
    conditionLines[index] ??= plainLine(setting.plan.quantities.length + index, -Infinity, Infinity);
    return conditionLines[index];
  });
  const places = statements.map((statement, s) => {
    const place = lines.length;
    if (isMargin(statement)) return -1;
    for (const ends of endsOf(statement)) lines.push(addLine(variables, statement, ends, within[s], setting));
    return place;
  });
  if (bounds) plainLine(-1, 1, 1);
  const groups: Group[] = [];
  statements.forEach((statement, s) => {
    if (!isMargin(statement)) return;
    places[s] = groups.push(addGroup(variables, statement, within[s], setting)) - 1;
  });
  return {
    lines,
    groups,
    lower: new Float64Array(variables.lower),
    upper: new Float64Array(variables.upper),
    ridge: new Float64Array(variables.ridge),
    within: new Int32Array(variables.within),
    places,
    bounds,
    faces: facesOf(variables),
    mixes: [],
  };
}

function addVariable(variables: Variables, lower: number, upper: number, ridge: number, within: number): void {
  variables.lower.push(lower);
  variables.upper.push(upper);
  variables.ridge.push(ridge);
  variables.within.push(within);
}

/** Adds a variable that stays 0, and returns its place. */
function watch(variables: Variables, within: number): number {
  addVariable(variables, -Infinity, Infinity, 0, within);
  return variables.lower.length - 1;
}

function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(value, max));
}

function addLine(variables: Variables, quantity: Quantity, ends: Extent, within: number, setting: Setting): Line {
  const extent = setting.sample.extents[quantity.source];
  const { min, max } = extent.min <= extent.max ? extent : { min: 0, max: 0 };
  if (min < max && max - min < SMALLEST_SCALE) {
    const { source, path } = quantity.expression;
    throw invalid(path, `The values of ${quote(source)} are too small to compute with. Multiply them by 1e100.`);
  }
  const unit = unitOf(quantity, setting);
  const [from, to] = [ends.min / unit, ends.max / unit];
  const rounding = Number.EPSILON * Math.max(-min, max);
  const halfScale = Math.max(max / 2 - min / 2, (ROUNDINGS_ALLOWED / TOLERANCE / 2) * rounding, SMALLEST_SCALE);
  const centre = clamp(from > min ? from : to, min, max);
  const scaled = (value: number): number => (value / 2 - centre / 2) / halfScale;
  const line = { source: quantity.source, centre, halfScale, rounding: rounding / 2 / halfScale };
  const constant = max - min <= ROUNDINGS_ALLOWED * rounding;

  if (quantity.uncertainty !== undefined) {
    const ridge = (quantity.uncertainty / unit / 2 / halfScale) ** 2;
    if (constant || ridge === Infinity) watch(variables, within);
    else addVariable(variables, scaled(from), scaled(from), Math.max(ridge, SMALLEST_SCALE), within);
  } else if (scaled(from) > scaled(max) + TOLERANCE || scaled(to) < scaled(min) - TOLERANCE) {
    // Even where it is conditional, since its condition must keep some probability.
    addVariable(variables, FAR, FAR, 0, within);
  } else if (constant || (from <= min && to >= max)) {
    watch(variables, within);
  } else if (variables.edges && (from >= max || to <= min)) {
    variables.edges.push({ variable: watch(variables, within), side: from >= max ? 1 : -1, rounding: line.rounding });
  } else {
    const upper = to >= max ? Infinity : from > min ? scaled(to) : 0;
    addVariable(variables, from > min ? 0 : -Infinity, upper, 0, within);
  }
  return line;
}

function addGroup(variables: Variables, margin: Margin, within: number, setting: Setting): Group {
  const start = variables.lower.length;
  const shares = sharesOf(margin, setting);
  const soft = margin.uncertainty !== undefined;
  const written = margin.kind === "counts" ? setting.total : margin.whole;
  const ridge = soft ? clamp(((margin.uncertainty ?? 0) / written) ** 2, SMALLEST_SCALE, 1 / SMALLEST_SCALE) : 0;
  // Where the shares sum to 1, the largest follows from the others.
  const follows = !soft && (within >= 0 || !margin.given);
  const largest = follows ? shares.reduce((best, share, level) => (share > shares[best] ? level : best), 0) : -1;
  watch(variables, -1);
  shares.forEach((share, level) => {
    const target = within >= 0 ? 0 : Math.min(share, FAR);
    if (share === 0 && !soft && variables.edges) {
      variables.edges.push({ variable: watch(variables, within), side: -1, rounding: 0 });
    } else if (level === largest) {
      watch(variables, within);
    } else {
      addVariable(variables, target, target, ridge, within);
    }
  });
  return { source: margin.source, start, levels: shares.length, shares: within >= 0 ? shares : undefined };
}

/** Keeps the cells that are on every edge. Each feature is counted in its own roundings, of which a few may be off. */
function facesOf({ edges = [], lower }: Variables): Face[] {
  if (edges.length === 0) return [];
  const direction = new Float64Array(lower.length);
  for (const { variable, side, rounding } of edges) direction[variable] = side / Math.max(rounding, Number.EPSILON);
  return [{ direction, least: -ROUNDINGS_ALLOWED }];
}
