// Statements as the features of a problem.
import { quote } from "../phrases.ts";
import { invalid } from "../refusal.ts";
import type { Extent } from "./part-reader.ts";
import {
  type Bounds,
  endsOf,
  type Face,
  type Group,
  type Line,
  type Problem,
  type Setting,
  sharesOf,
  TOLERANCE,
  unitOf,
} from "./problem.ts";
import { isConditional, isMargin, type Margin, type Quantity, type Statement } from "./statements.ts";

/** Where the tolerance is finer than this many roundings of the quantity's values, they take its place. */
const ROUNDINGS_ALLOWED = 4;
/** Its inverse is still finite. */
const SMALLEST_SCALE = 1e-300;
/** A feature lies within 1 of its centre, so a hard target is no less out of reach for being moved in to here. */
const FAR = 4;

interface Variables {
  lower: number[];
  upper: number[];
  ridge: number[];
  within: number[];
  /** Features whose target is their greatest value (side 1) or their least. Undefined where no row may get 0. */
  edges: { variable: number; side: number; rounding: number }[] | undefined;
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
