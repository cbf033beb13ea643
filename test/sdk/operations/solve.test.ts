import { expect, test } from "vitest";
import { Host } from "../../../shared/work/host.ts";
import { NO_LIMITS } from "../../../shared/work/limits.ts";
import { codesOf, expectNear, range, refusalOf, solve } from "../../shared/distribution/calls.ts";

const die = { x: [1, 2, 3, 4, 5, 6] };

test("Berger's Burgers, in bits", () => {
  const answer = solve({ outcomes: { price: [1, 2, 3, 8] }, constraints: [{ mean: "price", equals: 2.5 }], base: 2 });
  expectNear(answer.probabilities, [0.3546, 0.2964, 0.2478, 0.1011], 5e-5);
  expectNear(
    [answer.entropy, answer.maxEntropy, answer.divergence, answer.logNormalizer],
    [1.8835, 2, 0.1165, 1.2371],
    5e-5,
  );
  const [{ before, achieved, multiplier }] = answer.moments;
  expectNear([before, achieved, multiplier], [3.5, 2.5, -0.2586], 5e-5);
});

test("Gull and Skilling's kangaroos are independent", () => {
  const constraints = [
    { probability: "blue", equals: 1 / 3 },
    { probability: "left", equals: 1 / 4 },
  ];
  const { probabilities } = solve({ outcomes: { blue: [1, 1, 0, 0], left: [true, false, true, false] }, constraints });
  expectNear(probabilities, [1 / 12, 1 / 4, 1 / 6, 1 / 2], 1e-14);
});

test("with no constraint that binds, the answer is the prior", () => {
  const answer = solve({ outcomes: die, prior: [0, 1, 1, 2, 2, 2], constraints: [{ mean: "x", min: 2, max: 5 }] });
  expectNear(answer.probabilities, [0, 0.125, 0.125, 0.25, 0.25, 0.25], 1e-15);
  expect([answer.divergence, answer.moments[0].multiplier, ...answer.warnings]).toEqual([0, 0]);
});

test("the multipliers and the normaliser give back the probabilities, for every kind of constraint", () => {
  const [x, prior, base] = [range(12, (i) => i + 1), range(12, (i) => 5 + (i % 5)), 10];
  const g = x.map((value) => "abc"[value % 3]);
  const constraints = [
    { mean: "x", equals: 7 },
    { variance: "x", max: 10 },
    { shares: "g", equals: { a: 30, b: 30, c: 40 } },
    { mean: "log(x)", given: "x <= 6", min: 1.45, max: 1.5 },
    { shares: "g", given: "x > 6", equals: { a: 0.4, b: 0.3, c: 0.3 } },
    { probability: "x == 12", equals: 0.2, uncertainty: 0.1 },
  ];
  const features = (i) => [
    x[i],
    (x[i] - 7) ** 2,
    ...[..."abc"].map((level) => Number(g[i] === level)),
    x[i] <= 6 ? Math.log(x[i]) - 1.45 : 0,
    ...[..."abc"].map((level, k) => (x[i] > 6 ? Number(g[i] === level) - [0.4, 0.3, 0.3][k] : 0)),
    Number(x[i] === 12),
  ];
  const { probabilities, moments, logNormalizer } = solve({ outcomes: { x, g }, prior, constraints, base });
  const score = (i) => features(i).reduce((sum, value, j) => sum + moments[j].multiplier * value, 0);
  expectNear(
    probabilities,
    prior.map((value, i) => value * base ** (score(i) - logNormalizer)),
    1e-12,
  );
  expect(moments[5].multiplier).toBeGreaterThan(0);
});

test("soft views count by their precision", () => {
  const soft = (equals, uncertainty) => ({ mean: "x", equals, uncertainty });
  const two = solve({ outcomes: die, constraints: [soft(5, 0.2), soft(4, 0.4)] });
  expectNear(two.probabilities, solve({ outcomes: die, constraints: [soft(4.8, Math.sqrt(0.032))] }).probabilities);
});

test("a cross margin nests its levels, and shares that were rounded are rescaled", () => {
  const equals = { u: { x: 10, y: 30 }, v: { x: 39, y: 20 } };
  const answer = solve({
    outcomes: { a: [..."uuvvv"], b: [..."xyxyy"] },
    constraints: [{ shares: ["a", "b"], equals }],
  });
  expectNear(answer.probabilities, [10 / 99, 30 / 99, 39 / 99, 10 / 99, 10 / 99]);
  expect(answer.moments.map(({ level }) => level.join(""))).toEqual(["ux", "uy", "vx", "vy"]);
  expect(codesOf(answer)).toEqual(["rescaled"]);
});

test("a cross margin with far more combinations than rows", () => {
  const ids = range(100, (i) => `k${i}`);
  const equals = Object.fromEntries(ids.map((id, i) => [id, { [id]: { [id]: (i + 1) / 5050 } }]));
  const answer = solve({ outcomes: { a: ids, b: ids, c: ids }, constraints: [{ shares: ["a", "b", "c"], equals }] });
  expectNear(
    answer.probabilities,
    range(100, (i) => (i + 1) / 5050),
  );
});

test("rows that `given` or a zero prior leave out may hold anything", () => {
  const constraints = [
    { mean: "log(x)", given: "x != null and x > 0", equals: Math.log(2) },
    { mean: "y", equals: 1 },
  ];
  const answer = solve({
    outcomes: { x: [null, 0, 1, 4, 9], y: [1, 1, 1, 1, null] },
    prior: [1, 1, 1, 1, 0],
    constraints,
  });
  expectNear(answer.probabilities, [0.25, 0.25, 0.25, 0.25, 0]);
});

test("the caller's arrays are left as they were", () => {
  const [x, prior] = [Float64Array.of(1, 2, 3), Float64Array.of(3, 2, 1)];
  solve({
    outcomes: { x },
    prior,
    constraints: [
      { mean: "-x", equals: -2 },
      { variance: "-x", equals: 0.5 },
    ],
  });
  expect([...x, ...prior]).toEqual([1, 2, 3, 3, 2, 1]);
});

test("a level that an expression names in vain gets a warning", () => {
  const { warnings } = solve({
    outcomes: { g: ["bear", "bull"] },
    constraints: [{ probability: "g == 'baer'", max: 0.5 }],
  });
  expect(warnings).toEqual([{ code: "unknown_level", message: expect.stringContaining('Did you mean "bear"') }]);
});

const outcomes = { x: [0, 1, 2], g: ["a", "b", null], h: ["Up", "up", "down"] };
test.each([
  [{ mean: "cost", equals: 1 }, "mean", 'no column "cost"'],
  [{ mean: "log(x)", equals: 1 }, "mean", '"log(x)" is not a finite number in row 1'],
  [{ mean: "x", min: 2, max: 1 }, "min", "Swap them"],
  [{ variance: "x", equals: 1 }, "variance", "needs its mean"],
  [{ probability: "x", equals: 0.5 }, "probability", "Write a condition"],
  [{ mean: "x", given: "x > 0", equals: 1, uncertainty: 1 }, "uncertainty", "cannot be conditional"],
  [{ probability: "g == 'a'", equals: 0.5 }, "probability", 'given: "g != null"'],
  [{ mean: "x", given: "g == 'a'", equals: 0 }, "given", 'given: "g != null and'],
  [{ shares: "g", equals: { a: 0.5, b: 0.5 } }, "shares", 'Column "g" has no value in row 3'],
  [{ shares: "x", equals: { 0: 0.5, 1: 0.5 } }, "equals", 'The level "2" of "x" occurs in row 3'],
  [{ shares: "x", equals: { 0: 0.2, 1: 0.2 } }, "equals", "is 0.4"],
  [{ shares: "x", equals: { 0: 0.5, " 0": 0.5 } }, "equals", "two targets"],
  [{ shares: ["x", "h"], equals: { 0: 1 } }, "equals", "2 levels deep"],
  [{ shares: ["x", "X"], equals: { 0: { 0: 1 } } }, "shares", "a column twice"],
  [{ shares: "h", equals: { up: 0.5, down: 0.5 } }, "shares", 'both "Up" and "up"'],
])("%j is refused at its %s", (constraint, key, words) => {
  const { code, message, issues } = refusalOf(() => solve({ outcomes, constraints: [constraint] }));
  expect([code, issues[0].path]).toEqual(["invalid_request", `constraints.0.${key}`]);
  expect(message).toContain(words);
});

test.each([[[1, 1]], [[0, 0, 0]], ["-x"], ["g"]])("the prior %j is refused", (prior) => {
  expect(refusalOf(() => solve({ outcomes, prior })).code).toBe("invalid_request");
});

test.each([{ constraints: 2 }, { answerValues: 2 }, { memory: 500 }])("the limit %j holds", (limit) => {
  const request = { outcomes, constraints: [{ shares: "x", equals: { 0: 0.5, 1: 0.25, 2: 0.25 } }] };
  const { code, message } = refusalOf(() => solve(request, new Host({ limits: { ...NO_LIMITS, ...limit } })));
  expect(code).toBe("too_large");
  expect(message).toContain(`"${Object.keys(limit)[0]}"`);
});
