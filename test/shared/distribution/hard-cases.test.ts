import { describe, expect, test } from "vitest";
import { codesOf, expectNear, outcomeOf, pathsOf, range, refusalOf, reweight, solve, sum } from "./calls.ts";
import { dice, meanOf, normalised, randomProblem } from "./random-problems.ts";

const die = { x: [1, 2, 3, 4, 5, 6] };
/** On three evenly spaced points, with the mean halfway between the last two: ratios r with r² - r - 3 = 0. */
const RATIO = (1 + Math.sqrt(13)) / 2;
const TILTED = normalised([1, RATIO, RATIO ** 2]);
const withMean = (x, equals, more) => solve({ outcomes: { x }, constraints: [{ mean: "x", equals }], ...more });

describe("edges", () => {
  test.each([0, 1e-12, 4e-9, -1e-12, -4e-9])("a mean %d under the greatest value is on the edge", (gap) => {
    const answer = withMean(die.x, 6 - gap);
    expect(answer.probabilities).toEqual([0, 0, 0, 0, 0, 1]);
    expect(codesOf(answer)).toEqual(["boundary"]);
    expect(answer.entropy).toBe(0);
  });

  test("just past the tolerance, a mean is inside or impossible", () => {
    expect(withMean(die.x, 6 - 1e-8).probabilities[4] / 1e-8).toBeCloseTo(1, 6);
    expect(refusalOf(() => withMean(die.x, 6 + 1e-8)).message).toContain("at most 6; you asked for 6.00000001");
  });

  const spread = (equals) =>
    solve({
      outcomes: die,
      constraints: [
        { mean: "x", equals: 3.5 },
        { variance: "x", equals },
      ],
    });
  test.each([0, 1e-10, -1e-10])("two constraints make an edge together, give or take %d", (gap) => {
    const { probabilities } = spread(0.25 + gap);
    expect(probabilities.map((p) => p > 0)).toEqual([false, false, true, true, false, false]);
    expectNear(probabilities, [0, 0, 0.5, 0.5, 0, 0]);
  });

  test("an edge that no one constraint has", () => {
    const outcomes = { a: [0, 1, 0, 1], b: [0, 0, 1, 1] };
    const constraints = [
      { mean: "a", equals: 0.3 },
      { mean: "b", equals: 0.6 },
      { mean: "a * b", equals: 0.3 },
    ];
    const { probabilities } = solve({ outcomes, constraints });
    expect(probabilities[1]).toBe(0);
    expectNear(probabilities, [0.4, 0, 0.3, 0.3]);
  });

  test("tails that underflow are no edge", () => {
    const constraints = [
      { mean: "x", equals: 3 },
      { variance: "x", equals: 4 },
    ];
    const answer = solve({ outcomes: { x: range(2001, (i) => i - 1000) }, constraints });
    expectNear(answer.probabilities, normalised(range(2001, (i) => Math.exp(-((i - 1003) ** 2) / 8))));
    expect(answer.warnings).toEqual([]);
  });

  test("under a cap, the greatest mean fills the top rows and empties the rest", () => {
    const x = range(2000, dice(1).normal);
    const top = x.toSorted((a, b) => b - a).slice(0, 500);
    const capped = (equals) => reweight({ data: { x }, bounds: { max: 4 }, constraints: [{ mean: "x", equals }] });
    const { weights } = capped(sum(top) / 500);
    expect(weights.filter((weight) => weight === 0)).toHaveLength(1500);
    expectNear(
      weights,
      x.map((value) => (top.includes(value) ? 4 : 0)),
      1e-6,
    );
    expect(refusalOf(() => capped(2)).issues[0].attainable.max).toBeCloseTo(sum(top) / 500, 8);
  });
});

test("bounds that the one possible answer touches, where the last steps are too small to show in the value", () => {
  const { request, witness } = randomProblem(30_695, "sparse");
  expectNear(reweight(request).weights, witness);
});

describe("scales", () => {
  test.each([1e-290, 1e-9, 1e9, 1e307])("values of size %d", (size) => {
    expectNear(withMean([-3 * size, 0, 3 * size], 1.5 * size).probabilities, TILTED);
  });

  test("values too small to tell apart are refused", () => {
    expect(refusalOf(() => withMean([0, 1e-320], 2e-321)).code).toBe("invalid_request");
  });

  test.each([1e6, 1e12, 1e15])("an offset of %d", (offset) => {
    expectNear(withMean([offset + 1, offset + 2, offset + 3], offset + 2.5).probabilities, TILTED);
  });

  test.each([1e9, 1e12])("beside an outlier of %d, the other values still count", (outlier) => {
    expectNear(withMean([3, 2, 1, outlier], 1.5).probabilities, [...TILTED, 0], 1e-7);
    expect(withMean([1, 2, 3, outlier], 2.5).probabilities[3] * outlier).toBeCloseTo(0.5, 6);
  });

  test("a prior over six hundred orders of magnitude, or at the largest number", () => {
    const [a, b, c] = withMean([1, 2, 3], 2.9, { prior: [1e300, 1, 1e-300] }).probabilities;
    expectNear([(b * b) / (a * c), a + 2 * b + 3 * c], [1, 2.9]);
    expectNear(withMean([1, 2, 3], 2.5, { prior: [1.7e308, 1.7e308, 1.7e308] }).probabilities, TILTED);
  });

  test("a condition that the prior all but rules out", () => {
    const constraints = [{ mean: "x", given: "x > 0", equals: 2.5 }];
    const { probabilities } = solve({ outcomes: { x: [0, 1, 2, 3] }, prior: [1, 1e-60, 1e-60, 1e-60], constraints });
    expectNear(normalised(probabilities.slice(1)), TILTED);
  });
});

describe("dependence", () => {
  // The last digit of a target moves the answer more with each further power.
  test.each([
    [6, 1e-11],
    [12, 1e-8],
    [16, 1e-5],
  ])("%d powers of one column", (degree, tolerance) => {
    const x = range(2000, (i) => (i + 0.5) / 2000);
    const truth = normalised(x.map((value) => Math.exp(3 * value - 8 * value ** 2 + 6 * value ** degree)));
    const constraints = range(degree, (k) => ({
      mean: `x^${k + 1}`,
      equals: meanOf(
        x.map((v) => v ** (k + 1)),
        truth,
      ),
    }));
    expectNear(solve({ outcomes: { x }, constraints }).probabilities, truth, tolerance);
  });

  test.each([1e3, 1e9, 1e12])("a copy that an offset of %d has rounded is not fitted to its rounding", (offset) => {
    const x = range(50, dice(2).normal);
    const truth = normalised(x.map((value) => Math.exp(0.3 * value)));
    const mean = meanOf(x, truth);
    const constraints = [
      { mean: `0.1 * x + ${offset}`, equals: 0.1 * mean + offset },
      { mean: "x", equals: mean },
    ];
    expectNear(solve({ outcomes: { x }, constraints }).probabilities, truth);
  });

  test("repeats may disagree by the tolerance, and no more", () => {
    const twice = (gap) =>
      solve({ outcomes: { x: [1, 2, 3] }, constraints: [0, gap].map((off) => ({ mean: "x", equals: 2.5 + off })) });
    expectNear(twice(1e-9).probabilities, TILTED);
    expect(pathsOf(refusalOf(() => twice(1e-8)))).toEqual(["constraints.0", "constraints.1"]);
  });
});

describe.each([1e-4, 1e-6, 1e-12, 1e-100])("soft targets that contradict others, with an uncertainty of %d", (s) => {
  const soft = (mean, equals, uncertainty = s) => ({ mean, equals, uncertainty });
  const on = (x, ...constraints) => solve({ outcomes: { x }, constraints }).probabilities;

  test("meet each other by their precision", () => {
    expectNear(on([1, 2, 3], soft("x", 2.6), soft("2 * x + 1", 5.2, 4 * s)), TILTED, 1e-8);
  });

  test("give way to a hard one", () => {
    expectNear(on([1, 2, 3], soft("x", 2.9), { mean: "x", max: 2.5 }), TILTED);
    expectNear(on([-1, 0, 1], soft("x", 0.8), { mean: "x^2", equals: 0.5 }), [0, 0.5, 0.5]);
  });
});

describe("sizes", () => {
  const marginOf = (shares, levels, weights) => {
    const equals = {};
    for (const [row, weight] of normalised(weights).entries())
      equals[levels[row]] = (equals[levels[row]] ?? 0) + weight;
    return { shares, equals };
  };
  const { whole, normal } = dice(3);
  // Rows of a low `a` have only a low `b`.
  const a = range(8000, () => whole(400));
  const b = a.map((level) => whole(level < 200 ? 200 : 400));
  const data = { a, b, x: a.map(normal) };
  const marginsOf = (weights) => [marginOf("a", a, weights), marginOf("b", b, weights)];
  const truth = normalised(a.map((level, i) => Math.exp(Math.sin(level) + Math.cos(b[i]) + 0.3 * data.x[i])));
  const crosses = a.map((level, i) => level >= 200 && b[i] < 200);
  const onEdge = normalised(truth.map((weight, i) => (crosses[i] ? 0 : weight)));

  test.each([
    ["inside", truth],
    ["on an edge", onEdge],
  ])("hundreds of levels, %s", (_, weights) => {
    const constraints = [...marginsOf(weights), { mean: "x", equals: meanOf(data.x, weights) }];
    const answer = reweight({ data, constraints, total: 1 });
    expectNear(answer.weights, weights, 1e-11);
    expect(answer.weights.map((weight) => weight === 0)).toEqual(weights.map((weight) => weight === 0));
  });

  test("hundreds of levels, just out of reach", () => {
    const more = onEdge.map((weight, i) => weight * (a[i] < 200 ? 1.001 : 1));
    const constraints = [marginOf("a", a, more), marginOf("b", b, onEdge)];
    expect(pathsOf(refusalOf(() => reweight({ data, constraints })))).toEqual(["constraints.0", "constraints.1"]);
  });

  test.each([
    [20_000, 6],
    [1500, 120],
  ])("%d rows by %d columns", (rows, columns) => {
    const table = range(columns, () => range(rows, normal));
    const weights = normalised(
      range(rows, (i) => Math.exp(sum(table.map((column) => column[i])) / Math.sqrt(columns))),
    );
    const outcomes = Object.fromEntries(table.map((column, j) => [`x${j}`, Float64Array.from(column)]));
    const constraints = table.map((column, j) => ({ mean: `x${j}`, equals: meanOf(column, weights) }));
    expectNear(solve({ outcomes, constraints }).probabilities, weights, 1e-9);
  });
});

describe.each([
  [undefined, 6],
  [{ max: 2 }, 5.65],
])("a firm soft target out of reach, with the bounds %j,", (bounds, most) => {
  const data = { x: [1, 2, 3, 4, 5, 6, 6, 6], g: [..."abababab"] };
  const shares = { shares: "g", equals: { a: 0.4, b: 0.6 } };
  const pulledTo = (equals, uncertainty) =>
    reweight({ data, bounds, constraints: [{ mean: "x", equals, uncertainty }, shares] });
  const uncertainties = [1e-3, 3e-4, 1e-4, 3e-5, 1e-8];

  test.each([7, 12, 30, 100])("comes as near to %d as it can", (equals) => {
    for (const uncertainty of uncertainties)
      expectNear([pulledTo(equals, uncertainty).moments[0].achieved], [most], 5e-9);
  });

  test("is never answered wrongly, however far out it is", () => {
    for (const equals of range(16, (power) => 10 ** (power + 2))) {
      for (const uncertainty of uncertainties) {
        const outcome = outcomeOf(() => pulledTo(equals, uncertainty));
        if (outcome.code) expect(outcome.code).toBe("not_converged");
        else expectNear([outcome.moments[0].achieved], [most], 5e-9);
      }
    }
  });
});
