// Operators on whole columns. NaN is "unknown": it spreads, except where `and` or `or` is settled by its other side.
import type { BinaryOperator, UnaryOperator } from "./parse.ts";

function unary(operator: UnaryOperator, a: number): number {
  switch (operator) {
    case "negate":
      return -a;
    case "not":
      return Number.isNaN(a) ? NaN : Number(a === 0);
    case "log":
      return Math.log(a);
    case "exp":
      return Math.exp(a);
    case "sqrt":
      return Math.sqrt(a);
    case "abs":
      return Math.abs(a);
  }
}

export function binary(operator: BinaryOperator, a: number, b: number): number {
  if (Number.isNaN(a) || Number.isNaN(b)) {
    if (operator === "and" && (a === 0 || b === 0)) return 0;
    return operator === "or" && (a || b) ? 1 : NaN;
  }
  switch (operator) {
    case "*":
      return a * b;
    case "+":
      return a + b;
    case "-":
      return a - b;
    case "/":
      return a / b;
    case "^":
      return b === 2 ? a * a : a ** b;
    case "==":
      return Number(a === b);
    case "!=":
      return Number(a !== b);
    case "<":
      return Number(a < b);
    case "<=":
      return Number(a <= b);
    case ">":
      return Number(a > b);
    case ">=":
      return Number(a >= b);
    case "and":
      return Number(a !== 0 && b !== 0);
    case "or":
      return Number(a !== 0 || b !== 0);
    case "min":
      return Math.min(a, b);
    case "max":
      return Math.max(a, b);
  }
}

/** `out` may be `a`. */
export function applyUnary(operator: UnaryOperator, a: Float64Array, out: Float64Array): Float64Array {
  for (let i = 0; i < out.length; i++) out[i] = unary(operator, a[i]);
  return out;
}

/** An operand of one value stands for that value in every row. `out` may be either operand. */
export function applyBinary(
  operator: BinaryOperator,
  a: Float64Array,
  b: Float64Array,
  out: Float64Array,
): Float64Array {
  const maskA = a.length === 1 ? 0 : -1;
  const maskB = b.length === 1 ? 0 : -1;
  for (let i = 0; i < out.length; i++) out[i] = binary(operator, a[i & maskA], b[i & maskB]);
  return out;
}
