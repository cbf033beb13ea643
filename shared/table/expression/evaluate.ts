import { quote } from "../../phrases.ts";
import { invalid } from "../../refusal.ts";
import type { Host } from "../../work/host.ts";
import type { Task } from "../../work/task.ts";
import type { Column, Table } from "../table.ts";
import { compareColumns, compareTexts, compareWithValue, type LevelListener, presence } from "./categories.ts";
import { applyBinary, applyUnary } from "./operators.ts";
import { type BinaryOperator, type Comparison, type Expression, isComparison, type Step } from "./parse.ts";

/** An array is a result of ours, free to be overwritten; with one value, it stands for that value in every row. */
type Value = Float64Array | Column | string | null;

const MIRRORED = { "==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<=" } as const;

/** For each row: an operator, and reading a column, which may mean parsing it. */
const WORK_PER_OPERATOR = 12;
const WORK_PER_COLUMN = 8;

/** The expression for every row, NaN where it is unknown. The array may be a column's own: never change it. */
export function* evaluate(
  expression: Expression,
  table: Table,
  host: Host,
  listener: LevelListener,
): Task<Float64Array> {
  const stack: Value[] = [];
  for (const step of expression.steps) {
    if (step.kind !== "constant")
      yield* host.spend(table.rows * (step.kind === "column" ? WORK_PER_COLUMN : WORK_PER_OPERATOR));
    stack.push(perform(step, stack, table, expression, listener));
  }
  const result = numbers(stack[0], expression);
  return result.length === table.rows ? result : new Float64Array(table.rows).fill(result[0]);
}

function perform(step: Step, stack: Value[], table: Table, expression: Expression, listener: LevelListener): Value {
  if (step.kind === "column") return table.column(step.index);
  if (step.kind === "constant") return typeof step.value === "number" ? Float64Array.of(step.value) : step.value;
  const right = stack.pop() as Value;
  if (step.kind === "unary") {
    const operand = numbers(right, expression);
    return applyUnary(step.operator, operand, room(operand.length, right));
  }
  const left = stack.pop() as Value;
  const compared = isComparison(step.operator) && compare(step.operator, left, right, expression, listener);
  return compared || calculate(step.operator, left, right, expression);
}

/** The most arrays that evaluating holds at once. */
export function arraysHeld({ steps }: Expression): number {
  let height = 0;
  let most = 0;
  for (const { kind } of steps) {
    if (kind !== "unary") height += kind === "binary" ? -1 : 1;
    most = Math.max(most, height);
  }
  return most;
}

/** A column whose value the expression needs in this row, and which has none. */
export function missingColumn({ steps }: Expression, table: Table, row: number): Column | undefined {
  const isNull = (index: number): boolean => steps[index]?.kind === "constant" && steps[index].value === null;
  return steps
    .flatMap((step, i) => (step.kind === "column" && !isNull(i - 1) && !isNull(i + 1) ? table.column(step.index) : []))
    .find((column) => column.levels().codes[row] < 0 || (!column.numeric && column.levels(true).codes[row] < 0));
}

function isColumn(value: Value): value is Column {
  return typeof value === "object" && value !== null && !(value instanceof Float64Array);
}

function numbers(value: Value, { source, path }: Expression): Float64Array {
  if (value instanceof Float64Array) return value;
  if (isColumn(value)) return value.numbers();
  const advice =
    value === null
      ? "null can only be compared, with == or !=."
      : `the text ${quote(value)} can only be compared with a category column. A column's name takes backticks.`;
  throw invalid(path, `In ${quote(source)}, ${advice}`);
}

function room(length: number, ...spare: Value[]): Float64Array {
  for (const value of spare) if (value instanceof Float64Array && value.length === length) return value;
  return new Float64Array(length);
}

function calculate(operator: BinaryOperator, left: Value, right: Value, expression: Expression): Float64Array {
  const a = numbers(left, expression);
  const b = numbers(right, expression);
  return applyBinary(operator, a, b, room(Math.max(a.length, b.length), left, right));
}

/** A comparison with null, with a text or with a category. Undefined where it is one of numbers. */
function compare(
  operator: Comparison,
  left: Value,
  right: Value,
  expression: Expression,
  listener: LevelListener,
): Float64Array | undefined {
  if (right !== null && (left === null || (isColumn(right) && !isColumn(left)))) {
    return compare(MIRRORED[operator], right, left, expression, listener);
  }
  const equality = operator === "==" || operator === "!=";
  if (right === null) {
    if (!equality) return undefined;
    const values = isColumn(left) && !left.numeric ? presence(left) : numbers(left, expression);
    return values.map((value) => Number(Number.isNaN(value) === (operator === "==")));
  }
  if (typeof left === "string" && typeof right === "string")
    return Float64Array.of(compareTexts(operator, left, right));
  if (!isColumn(left)) return undefined;
  if (typeof right === "string") {
    return equality || !left.numeric ? compareWithValue(operator, left, right, expression.path, listener) : undefined;
  }
  if (left.numeric) return undefined;
  if (isColumn(right)) return right.numeric ? undefined : compareColumns(operator, left, right);
  return equality && right.length === 1 && !Number.isNaN(right[0])
    ? compareWithValue(operator, left, right[0], expression.path, listener)
    : undefined;
}
