// The features' means and multipliers, back in the terms of the request.
import { endsOf, type Line, type Problem, type Setting, sharesOf, unitOf } from "./problem.ts";
import { isConditional, isMargin, type Margin, type Quantity, type Statement } from "./statements.ts";

export interface Moment {
  constraint: number | "match";
  column?: string;
  level?: string[];
  target?: number;
  /** Null where its condition has a probability too small to hold as a number. */
  before: number | null;
  achieved: number | null;
  multiplier: number;
}

/** A problem's variables, under the prior and in the answer. */
export interface Outcome {
  problem: Problem;
  before: Float64Array;
  means: Float64Array;
  x: Float64Array;
  natsPerUnit: number;
}

export function variablesOf({ places, groups }: Problem, statement: Statement, s: number): number[] {
  if (!isMargin(statement)) return endsOf(statement).map((_, end) => places[s] + end);
  const { start, levels } = groups[places[s]];
  return Array.from({ length: levels }, (_, level) => start + 1 + level);
}

function finite(value: number): number {
  return Math.max(-Number.MAX_VALUE, Math.min(value, Number.MAX_VALUE));
}

export function meanInOwnUnits(
  setting: Setting,
  quantity: Quantity,
  { centre, halfScale }: Line,
  mean: number,
): number {
  const { min, max } = setting.sample.extents[quantity.source];
  const value = Math.max(min, Math.min(2 * (centre / 2 + halfScale * mean), max));
  return finite(value * unitOf(quantity, setting));
}

function meanWithin({ within }: Problem, means: Float64Array, j: number): number | null {
  if (within[j] < 0) return means[j];
  return means[within[j]] > 0 ? means[j] / means[within[j]] : null;
}

function multiplierOf(quantity: Quantity, s: number, { problem, x }: Outcome): number {
  const line = problem.places[s];
  const sum = endsOf(quantity).length > 1 ? x[line] + x[line + 1] : x[line];
  return finite(sum / 2 / problem.lines[line].halfScale);
}

function quantityMoment(quantity: Quantity, s: number, setting: Setting, outcome: Outcome): Moment {
  const { problem } = outcome;
  const line = problem.places[s];
  const valueIn = (means: Float64Array): number | null => {
    const mean = meanWithin(problem, means, line);
    return mean === null ? null : meanInOwnUnits(setting, quantity, problem.lines[line], mean);
  };
  const multiplier = finite(multiplierOf(quantity, s, outcome) / outcome.natsPerUnit);
  const moment: Moment = {
    constraint: quantity.origin,
    before: valueIn(outcome.before),
    achieved: valueIn(outcome.means),
    multiplier,
  };
  if (quantity.origin === "match") moment.column = quantity.expression.source;
  if (quantity.min === quantity.max) moment.target = quantity.min;
  return moment;
}

function marginMoments(margin: Margin, s: number, setting: Setting, outcome: Outcome): Moment[] {
  const { problem } = outcome;
  const { levels } = setting.sample.margins[margin.source];
  const shares = sharesOf(margin, setting);
  const unit = unitOf(margin, setting);
  return variablesOf(problem, margin, s).map((j, index) => {
    const valueIn = (means: Float64Array): number | null => {
      const mean = meanWithin(problem, means, j);
      return mean === null ? null : Math.max(0, isConditional(margin) ? mean + shares[index] : mean) * unit;
    };
    return {
      constraint: margin.origin,
      ...(margin.origin === "match" && { column: margin.columns.join(" × ") }),
      level: levels[index],
      target: unit === 1 ? shares[index] : Number((shares[index] * unit).toPrecision(15)),
      before: valueIn(outcome.before),
      achieved: valueIn(outcome.means),
      multiplier: outcome.x[j] / outcome.natsPerUnit,
    };
  });
}

export function momentsOf(setting: Setting, outcome: Outcome): Moment[] {
  const moments: Moment[] = [];
  setting.plan.statements.forEach((statement, s) => {
    if (!isMargin(statement)) moments.push(quantityMoment(statement, s, setting, outcome));
    else for (const moment of marginMoments(statement, s, setting, outcome)) moments.push(moment);
  });
  return moments;
}

/** What the lines' centring has taken out of every score. A conditional feature is centred by definition. */
export function centringOf({ plan }: Setting, outcome: Outcome): number {
  const { lines, places } = outcome.problem;
  let sum = 0;
  plan.statements.forEach((statement, s) => {
    if (!isMargin(statement) && !statement.given) sum += multiplierOf(statement, s, outcome) * lines[places[s]].centre;
  });
  return finite(sum);
}
