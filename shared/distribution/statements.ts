// What a request says, with its names looked up and its expressions parsed. No row has been read yet.
import { quote } from "../phrases.ts";
import { invalid, type Warning } from "../refusal.ts";
import { canonicalForm, type Expression, parseExpression } from "../table/expression/parse.ts";
import type { Host } from "../work/host.ts";
import { checkLimit, type Limits } from "../work/limits.ts";
import type { Task } from "../work/task.ts";
import { type LevelTargets, stateMargin } from "./margins.ts";

interface Qualifiers {
  given?: string;
  uncertainty?: number;
}

export type QuantityConstraint = ({ mean: string } | { probability: string } | { variance: string } | { sum: string }) &
  Qualifiers & { equals?: number; min?: number; max?: number };

export type MarginConstraint = ({ shares: string | string[] } | { counts: string | string[] }) &
  Qualifiers & { equals: LevelTargets };

export type Constraint = QuantityConstraint | MarginConstraint;

export interface Stated {
  /** The constraint's position in the request. */
  origin: number | "match";
  /** Its place among the plan's quantities or margins, and so among the rows' values or codes. */
  source: number;
  given: Condition | undefined;
  uncertainty: number | undefined;
}

export interface Condition {
  expression: Expression;
  form: string;
  /** Its place among the plan's conditions. */
  index: number;
}

export interface Quantity extends Stated {
  kind: "mean" | "probability" | "variance" | "sum";
  expression: Expression;
  /** Equal for `equals`, and infinite where left out. */
  min: number;
  max: number;
  /** For a variance: the mean that it is taken about. */
  about: Quantity | undefined;
}

export interface Margin extends Stated {
  kind: "shares" | "counts";
  path: string;
  columns: string[];
  levels: string[][];
  /** For each level, its share of `whole`. */
  shares: number[];
  /** The sum of the targets as they were written. */
  whole: number;
}

export type Statement = Quantity | Margin;

export interface Plan {
  /** In the order of the request. */
  statements: Statement[];
  quantities: Quantity[];
  margins: Margin[];
  conditions: Condition[];
  warnings: Warning[];
}

export function isMargin(statement: Statement): statement is Margin {
  return statement.kind === "shares" || statement.kind === "counts";
}

/** Whether it is a ratio to its condition's probability. A sum or a count only leaves the other rows out. */
export function isConditional(statement: Statement): statement is Statement & { given: Condition } {
  return statement.given !== undefined && statement.kind !== "sum" && statement.kind !== "counts";
}

export function pathOf({ origin }: Pick<Stated, "origin">): string {
  return origin === "match" ? origin : `constraints.${origin}`;
}

export function addStatement(plan: Plan, statement: Statement): void {
  statement.source = (isMargin(statement) ? plan.margins.push(statement) : plan.quantities.push(statement)) - 1;
  plan.statements.push(statement);
}

export function checkConstraintCount(limits: Limits, amount: number): void {
  checkLimit(limits, "constraints", amount, "constraints, counting each level of a margin", "constraints");
}

/** A character may become a token, and then a step that the plan keeps. */
const BYTES_PER_CHARACTER = 64;
const WORK_PER_CHARACTER = 300;

export function* payForParsing(source: string, host: Host): Task<void> {
  const length = Math.min(source.length, host.limits.expressionLength);
  yield* host.claim(BYTES_PER_CHARACTER * length, "the expressions");
  yield* host.spend(WORK_PER_CHARACTER * length);
}

export function* planOf(constraints: readonly Constraint[], names: readonly string[], host: Host): Task<Plan> {
  const { limits } = host;
  checkConstraintCount(limits, constraints.length);
  const plan: Plan = { statements: [], quantities: [], margins: [], conditions: [], warnings: [] };
  for (let origin = 0; origin < constraints.length; origin++) {
    const constraint = constraints[origin];
    const path = pathOf({ origin });
    const given =
      constraint.given === undefined ? undefined : yield* conditionOf(constraint.given, path, plan, names, host);
    const stated = { origin, source: 0, given, uncertainty: constraint.uncertainty };
    if (given && stated.uncertainty !== undefined) {
      const advice = 'A soft target cannot be conditional: that has no single best answer. Drop "uncertainty"';
      throw invalid(`${path}.uncertainty`, `${advice}, or give "min" and "max" in its place.`);
    }
    if ("shares" in constraint || "counts" in constraint) {
      addStatement(plan, stateMargin(constraint, stated, path, names, plan.warnings));
    } else {
      yield* payForParsing(kindOf(constraint)[1], host);
      addStatement(plan, stateQuantity(constraint, stated, path, names, limits));
    }
  }
  if (plan.quantities.some(({ kind }) => kind === "variance")) linkVariances(plan.quantities);
  return plan;
}

/** Statements under the same condition share it. */
function* conditionOf(source: string, path: string, plan: Plan, names: readonly string[], host: Host): Task<Condition> {
  yield* payForParsing(source, host);
  const expression = parseExpression(source, names, `${path}.given`, host.limits);
  const form = canonicalForm(expression);
  const known = plan.conditions.find((condition) => condition.form === form);
  if (known) return known;
  const condition = { expression, form, index: plan.conditions.length };
  plan.conditions.push(condition);
  return condition;
}

function kindOf(constraint: QuantityConstraint): [kind: Quantity["kind"], source: string] {
  if ("mean" in constraint) return ["mean", constraint.mean];
  if ("probability" in constraint) return ["probability", constraint.probability];
  return "variance" in constraint ? ["variance", constraint.variance] : ["sum", constraint.sum];
}

function stateQuantity(
  constraint: QuantityConstraint,
  { origin, source, given, uncertainty }: Stated,
  path: string,
  names: readonly string[],
  limits: Limits,
): Quantity {
  const [kind, text] = kindOf(constraint);
  const min = constraint.equals ?? constraint.min ?? -Infinity;
  const max = constraint.equals ?? constraint.max ?? Infinity;
  if (min > max) throw invalid(`${path}.min`, `At ${path}, "min" is ${min} and "max" is ${max}. Swap them.`);
  const expression = parseExpression(text, names, `${path}.${kind}`, limits);
  return { kind, origin, source, given, uncertainty, expression, min, max, about: undefined };
}

function linkVariances(quantities: Quantity[]): void {
  const keyOf = ({ expression, given }: Quantity): string => `${given?.index} ${canonicalForm(expression)}`;
  const fixed = quantities.filter(({ kind, min, max, uncertainty }) => kind === "mean" && min === max && !uncertainty);
  const means = new Map(fixed.map((mean) => [keyOf(mean), mean]));
  for (const variance of quantities.filter(({ kind }) => kind === "variance")) {
    variance.about = means.get(keyOf(variance));
    if (variance.about) continue;
    const name = quote(variance.expression.source);
    const advice = `Add { "mean": ${name}, "equals": … }${variance.given ? ' with the same "given"' : ""}`;
    const fault = `The variance of ${name} needs its mean to be fixed`;
    throw invalid(variance.expression.path, `${fault}. ${advice}, and no "uncertainty".`);
  }
}
