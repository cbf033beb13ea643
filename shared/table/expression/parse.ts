import { list, quote } from "../../phrases.ts";
import type { Refusal } from "../../refusal.ts";
import { checkLimit, type Limits } from "../../work/limits.ts";
import { findColumn } from "../names.ts";
import { findName } from "./find-name.ts";
import { misread, type Token, tokenize } from "./tokens.ts";

export type Comparison = "==" | "!=" | "<" | "<=" | ">" | ">=";
export type BinaryOperator = Comparison | "+" | "-" | "*" | "/" | "^" | "and" | "or" | "min" | "max";
export type UnaryOperator = "negate" | "not" | "log" | "exp" | "sqrt" | "abs";

export type Step =
  | { kind: "constant"; value: number | string | null }
  | { kind: "column"; index: number }
  | { kind: "unary"; operator: UnaryOperator }
  | { kind: "binary"; operator: BinaryOperator };

export interface Expression {
  source: string;
  /** Where the request has it. */
  path: string;
  /** In postfix order, so that however long it is, evaluating it needs no recursion. */
  steps: Step[];
}

const COMPARING = 4;
const SIGN = 7;
/** How tightly each operator binds. `not` comes between `and` and the comparisons, and a sign just below `^`. */
const BINDING = new Map<string, number>([
  ["or", 1],
  ["and", 2],
  ...["==", "!=", "<", "<=", ">", ">="].map((operator): [string, number] => [operator, COMPARING]),
  ["+", 5],
  ["-", 5],
  ["*", 6],
  ["/", 6],
  ["^", 8],
]);
const CONSTANTS = new Map([
  ["true", 1],
  ["false", 0],
  ["null", null],
]);
const FUNCTIONS = ["log", "exp", "sqrt", "abs", "min", "max"] as const;

export function isComparison(operator: string): operator is Comparison {
  return BINDING.get(operator) === COMPARING;
}

/** Parses `source` against a table's column names. A source that is a column's name is that column. */
export function parseExpression(source: string, names: readonly string[], path: string, limits: Limits): Expression {
  let index = names.indexOf(source);
  if (index < 0) {
    checkLimit(limits, "expressionLength", source.length, "characters in one expression", path);
    index = findName(names, source);
  }
  const steps: Step[] = index >= 0 ? [{ kind: "column", index }] : new Parser(source, names, path, limits).parse();
  return { source, path, steps };
}

/** Equal for expressions that differ only in spacing, brackets and the spelling of names. */
export function canonicalForm({ steps }: Expression): string {
  return JSON.stringify(steps);
}

/** The index of the column, if the expression is nothing more. */
export function soleColumn({ steps }: Expression): number | undefined {
  return steps.length === 1 && steps[0].kind === "column" ? steps[0].index : undefined;
}

class Parser {
  private readonly source: string;
  private readonly names: readonly string[];
  private readonly path: string;
  private readonly limits: Limits;
  private readonly tokens: Token[];
  private readonly steps: Step[] = [];
  private next = 0;

  constructor(source: string, names: readonly string[], path: string, limits: Limits) {
    this.source = source;
    this.names = names;
    this.path = path;
    this.limits = limits;
    this.tokens = tokenize(source, path);
  }

  parse(): Step[] {
    this.operation(0, 1);
    if (this.tokens[this.next].kind === "end") return this.steps;
    throw this.fault("Expected an operator. Put a column's name in backticks if it has spaces or signs.");
  }

  /** An operand, and every operator after it that binds tighter than `floor`. */
  private operation(floor: number, depth: number): void {
    checkLimit(this.limits, "expressionDepth", depth, "levels of nesting in one expression", this.path);
    this.operand(depth);
    for (let previous = 0; ; ) {
      const operator = this.peek() as BinaryOperator;
      const binding = BINDING.get(operator) ?? 0;
      if (binding <= floor) return;
      if (binding === COMPARING && previous === COMPARING) throw this.fault('Join two comparisons with "and".');
      this.next++;
      this.operation(operator === "^" ? SIGN : binding, depth + 1);
      this.steps.push({ kind: "binary", operator });
      previous = binding;
    }
  }

  private operand(depth: number): void {
    if (this.take("(")) {
      this.operation(0, depth + 1);
      this.expect(")");
    } else if (this.take("+")) {
      this.operation(SIGN, depth + 1);
    } else if (this.take("-")) {
      this.operation(SIGN, depth + 1);
      this.steps.push({ kind: "unary", operator: "negate" });
    } else if (this.take("not")) {
      this.operation(COMPARING - 1, depth + 1);
      this.steps.push({ kind: "unary", operator: "not" });
    } else if (this.tokens[this.next].kind === "word" && this.peek(1) === "(") {
      this.call(depth);
    } else {
      this.steps.push(this.atom());
      this.next++;
    }
  }

  private atom(): Step {
    const { kind, text } = this.tokens[this.next];
    if (kind === "text") return { kind: "constant", value: text };
    if (kind === "number") {
      if (!Number.isFinite(Number(text))) throw this.fault("This number is too large.");
      return { kind: "constant", value: Number(text) };
    }
    const word = this.peek();
    if (kind === "end" || kind === "symbol" || BINDING.has(word)) throw this.fault("Expected a column or a value.");
    const value = CONSTANTS.get(word);
    if (value !== undefined) return { kind: "constant", value };
    const index = findName(this.names, text);
    return { kind: "column", index: index >= 0 ? index : findColumn(this.names, text, this.path) };
  }

  private call(depth: number): void {
    const operator = FUNCTIONS.find((name) => name === this.peek());
    if (!operator) {
      throw this.fault(`There is no function ${quote(this.peek())}. The functions are ${list(FUNCTIONS)}.`);
    }
    this.next += 2;
    this.operation(0, depth + 1);
    if (operator === "min" || operator === "max") {
      do {
        this.expect(",");
        this.operation(0, depth + 1);
        this.steps.push({ kind: "binary", operator });
      } while (this.peek() === ",");
    } else {
      this.steps.push({ kind: "unary", operator });
    }
    this.expect(")");
  }

  /** A coming symbol, or word in lower case; "" for any other token. */
  private peek(ahead = 0): string {
    const { kind, text } = this.tokens[this.next + ahead];
    return kind === "symbol" || kind === "word" ? text.toLowerCase() : "";
  }

  private take(text: string): boolean {
    if (this.peek() !== text) return false;
    this.next++;
    return true;
  }

  private expect(text: string): void {
    if (!this.take(text)) throw this.fault(`Expected "${text}".`);
  }

  private fault(message: string): Refusal {
    return misread(this.source, this.tokens[this.next].position, this.path, message);
  }
}
