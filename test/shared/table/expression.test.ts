import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readTable } from "../../../sdk/tables/read.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { evaluate } from "../../../shared/table/expression/evaluate.ts";
import { parseExpression } from "../../../shared/table/expression/parse.ts";
import { Host } from "../../../shared/work/host.ts";
import { NO_LIMITS } from "../../../shared/work/limits.ts";
import { runNow } from "../../../shared/work/task.ts";
import { outcomeOf, refusalOf } from "../distribution/calls.ts";

const columns = {
  x: [1, 2, 3],
  "sch.wide": [0, 1, null],
  "net income": [10, 20, 30],
  größe: [4, 5, 6],
  g: ["Bear", "it's", null],
  h: ["Bear", "bull", "bull"],
  day: ["2024-06-30", "2024-07-01", "2025-01-01"],
  flag: [true, false, true],
};
const table = runNow(readTable(columns, { path: "data" }, new Host()));
const LIMITS = { ...NO_LIMITS, expressionLength: 50_000, expressionDepth: 64 };
const valuesOf = (source) => [
  ...runNow(evaluate(parseExpression(source, table.names, "here", LIMITS), table, new Host(), () => {})),
];

test.each([
  ["1 + 2 * x - 4 / 2", [1, 3, 5]],
  ["10 - x - 1", [8, 7, 6]],
  ["-x^2", [-1, -4, -9]],
  ["2^x^2", [2, 16, 512]],
  ["2^-x * 8", [4, 2, 1]],
  ["(.5 + 1.5e1) * +X", [15.5, 31, 46.5]],
  ["min(x, 2.5, 9) + max(abs(-x), sqrt(4)) + log(exp(0))", [3, 4, 5.5]],
  ["net income", [10, 20, 30]],
  ["`net income` / größe", [2.5, 4, 5]],
  ["not x > 1 or x == 3 and true", [1, 0, 1]],
  ["x + 1 >= 3 AND x != 3", [0, 1, 0]],
  ["sch.wide + 1", [1, 2, NaN]],
  ["sch.wide^0", [1, 1, NaN]],
  ["sch.wide > 0", [0, 1, NaN]],
  ["null != sch.wide and sch.wide > 0", [0, 1, 0]],
  ["sch.wide > 0 or g == null", [0, 1, 1]],
  ["g == 'bear'", [1, 0, NaN]],
  ["'it''s' != g", [1, 0, NaN]],
  ["g == h", [1, 0, NaN]],
  ['"2024-07-01" <= day', [0, 1, 1]],
  ["x == '2.0'", [0, 1, 0]],
  ["(flag == true) + flag * 2", [3, 0, 3]],
  ["7", [7, 7, 7]],
])("%s", (source, expected) => {
  expect(valuesOf(source)).toEqual(expected);
});

test.each([
  ["", "Expected a column or a value"],
  ["x +", "at its end"],
  ["(x", 'Expected ")"'],
  ["x = 1", 'Write "==" there'],
  ["x ** 2", 'Write "^" there'],
  ["x > 1 && x < 3", 'Write "and" there'],
  ["1 < x < 3", 'with "and"'],
  ["net income * 2", 'no column "net"'],
  ["2x", "at character 2"],
  ["g == 'bear", "never closed"],
  ["min(x)", 'Expected ","'],
  ["1e999", "too large"],
  ["x + null", "null can only be compared"],
  ["x * 'x'", "takes backticks"],
  ["g + 1", '"Bear"'],
  ["constructor('return 1')()", 'no function "constructor"'],
  ["__proto__", "no column"],
])("%j is refused", (source, words) => {
  const { code, message } = refusalOf(() => valuesOf(source));
  expect(code).toBe("invalid_request");
  expect(message).toContain(words);
});

test("length and nesting have limits, and a long flat sum is not nested", () => {
  for (const source of [
    "(".repeat(20_000),
    "-".repeat(20_000),
    "not ".repeat(9000),
    "x^".repeat(9000),
    "x+".repeat(30_000),
  ]) {
    expect(refusalOf(() => valuesOf(`${source}x`)).code).toBe("too_large");
  }
  expect(valuesOf(`${"x+".repeat(19_999)}x`)).toEqual([20_000, 40_000, 60_000]);
});

describe("fuzzing", () => {
  const options = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 1500) };

  test("any text gives a value for each row, or a short refusal", () => {
    const words =
      "x g h day flag sch.wide 0 1.5 1e308 'bear' '' null true and or not min log + - * / ^ == != < >= ( ) , ` ' . =";
    const piece = fc.oneof(
      { weight: 20, arbitrary: fc.constantFrom(...words.split(" "), " ") },
      fc.string({ unit: "binary" }),
    );
    const operand = fc.constantFrom("x", "g", "day", "flag", "sch.wide", "1", "'bear'", "null", "(0/0)", "-x", "not g");
    const operator = fc.constantFrom("+", "^", "==", "!=", "<", ">=", "and", "or");
    const soup = fc.array(piece, { maxLength: 9 }).map((pieces) => pieces.join(""));
    const mistyped = fc
      .tuple(operand, operator, operand, operator, operand)
      .map(([a, p, b, q, c]) => `(${a} ${p} ${b}) ${q} ${c}`);
    const holds = (source) => {
      const outcome = outcomeOf(() => valuesOf(source));
      return outcome instanceof Refusal ? outcome.message.length < 500 : outcome.length === 3;
    };
    fc.assert(fc.property(fc.oneof(soup, mistyped), holds), options);
  });

  test("arithmetic written with the fewest brackets has the value of its tree", () => {
    const OPERATORS = {
      "+": [1, (a, b) => a + b],
      "-": [1, (a, b) => a - b],
      "*": [2, (a, b) => a * b],
      "/": [2, (a, b) => a / b],
    };
    const within = ({ text, binding }, floor) => (binding >= floor ? text : `(${text})`);
    const { tree } = fc.letrec((tie) => ({
      tree: fc.oneof(
        { maxDepth: 6 },
        fc.constantFrom({ text: "x", binding: 5, value: 3 }, { text: "0.7", binding: 5, value: 0.7 }),
        tie("tree").map((a) => ({ text: `-${within(a, 3)}`, binding: 3, value: -a.value })),
        tie("tree").map((a) => ({ text: `${within(a, 5)}^2`, binding: 4, value: a.value * a.value })),
        fc
          .tuple(tie("tree"), fc.constantFrom(...Object.entries(OPERATORS)), tie("tree"))
          .map(([a, [sign, [binding, apply]], b]) => ({
            text: `${within(a, binding)} ${sign} ${within(b, binding + 1)}`,
            binding,
            value: apply(a.value, b.value),
          })),
      ),
    }));
    fc.assert(
      fc.property(tree, ({ text, value }) => Object.is(valuesOf(text)[2], value)),
      options,
    );
  });
});
