import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Host } from "../../../../shared/work/host.ts";
import { NO_LIMITS } from "../../../../shared/work/limits.ts";
import {
  fit,
  kindsOf,
  largestGap,
  probabilitiesOf,
  randomRows,
  range,
  referenceObjective,
  refusalOf,
} from "../support.ts";

const fitted = (rows, options = {}, host = undefined) => fit(rows, { l2: 1, columns: kindsOf(rows), ...options }, host);
const limited = (limits) => new Host({ limits: { ...NO_LIMITS, ...limits } });

function expectSameAnswers(a, b, inputs, inputsOfB = inputs) {
  expect(largestGap(probabilitiesOf(a.model, inputs), probabilitiesOf(b.model, inputsOfB))).toBeLessThan(1e-4);
}

/** The largest miss of the balance equations of the intercepts and levels, from the model's own answers. */
function imbalance(rows, { model, report }) {
  const probabilities = probabilitiesOf(model, rows);
  const misses = new Map();
  for (const { column, level, values } of report.coefficients) {
    if (level !== undefined)
      misses.set(
        `${column}=${level}`,
        values.map((value) => report.l2 * value),
      );
  }
  misses.set(
    "intercept",
    model.classes.map(() => 0),
  );
  for (const [i, row] of rows.entries()) {
    for (const key of ["intercept", ...model.categories.map(({ name }) => `${name}=${row[name]}`)]) {
      for (const [k, name] of model.classes.entries())
        misses.get(key)[k] += probabilities[i][k] - Number(name === row.y);
    }
  }
  return [...misses.values()].reduce((most, miss) => Math.max(most, Math.abs(miss.at(-1))), 0);
}

describe("the optimum", () => {
  test("is scikit-learn's, for a column far from zero", () => {
    const data = { x: [1000000001, 1000000003, 1000000002, 1000000007], y: ["a", "a", "b", "b"] };
    expect(fit(data, { l2: 1 }).report.objective).toBeCloseTo(2.4673429558751767, 7);
  });

  test("is that of a dense Newton's method, to 1e-8", () => {
    const shapes = fc.record({
      rows: fc.constantFrom(5, 9, 30, 249, 500),
      numbers: fc.integer({ min: 1, max: 5 }),
      levels: fc.constantFrom([], [2], [3, 5]),
      classes: fc.integer({ min: 2, max: 4 }),
      signal: fc.constantFrom(0, 1, 30),
      missing: fc.constantFrom(0, 0.1),
      common: fc.constantFrom(0, 0.9999),
      seed: fc.nat(),
    });
    const twists = fc.constantFrom(
      (row) => row,
      (row, i) => ({ ...row, w: Math.exp(6 * Math.sin(i)) }),
      (row, i) => ({ ...row, x0: i === 3 ? 1e5 : row.x0 }),
      (row) => ({ ...row, x8: row.x0 === null ? null : 3 * row.x0 + 1, x9: 0.1 }),
    );
    const property = fc.property(shapes, twists, fc.constantFrom(1e-6, 0.01, 1, 1e6), (shape, twist, l2) => {
      const rows = randomRows(shape).map(twist);
      const { objective } = fitted(rows, { l2, weight: rows[0].w && "w" }).report;
      expect(Math.abs(objective / referenceObjective(rows, l2) - 1)).toBeLessThan(1e-8);
    });
    fc.assert(property, { seed: 1, numRuns: 80 });
  });

  test("with no penalty meets the balance equations", () => {
    const rows = randomRows({ rows: 400, levels: [3], classes: 3, signal: 0.5 });
    const answer = fitted(rows, { l2: 0 });
    expect(answer.report.balanceResidual).toBeLessThanOrEqual(1e-8);
    expect(imbalance(rows, answer) / rows.length).toBeLessThanOrEqual(1e-8);
    expect(answer.report.objective / referenceObjective(rows, 0)).toBeCloseTo(1, 8);
  });

  test.each([
    ["more columns than rows", { rows: 60, numbers: 1500, levels: [2], common: 0.5, signal: 0.1 }],
    ["many classes", { rows: 3000, numbers: 12, levels: [3], classes: 120 }],
    ["thousands of levels", { rows: 12_000, levels: [6000, 300, 4], classes: 3 }],
    [
      "few rows for many classes and like columns",
      { rows: 600, numbers: 60, levels: [2], classes: 30, common: 0.8 },
      1e-3,
    ],
    ["enough rows to start from a sample", { rows: 100_000, levels: [4] }],
  ])("is reached with %s", (_name, shape, l2 = 1) => {
    const rows = randomRows(shape);
    const answer = fitted(rows, { l2 }, limited({ memory: 66e6, work: 3e9 }));
    // By strong convexity, this is what it takes to be within 1e-8.
    expect(imbalance(rows, answer) ** 2 / (2 * l2)).toBeLessThan(1e-8 * answer.report.objective);
  });
});

describe("no probability changes", () => {
  const rows = randomRows({ rows: 120, levels: [4], classes: 3, missing: 0.1 });
  const plain = fitted(rows);

  test("when rows are reordered", () => expectSameAnswers(plain, fitted(rows.toReversed()), rows));

  test.each([1e-200, 1e-9, -7, 1e200])("when a column is scaled by %d and shifted", (scale) => {
    const moved = rows.map((row) => ({ ...row, x0: row.x0 === null ? null : (row.x0 + 1e6) * scale }));
    expectSameAnswers(plain, fitted(moved), rows, moved);
  });

  test("when a whole weight stands for repeats, and a weight of 0 for no row", () => {
    const weighted = [...rows.map((row, i) => ({ ...row, w: i % 3 })), { x0: 1e9, c0: "unheard", y: "other", w: 0 }];
    const repeated = rows.flatMap((row, i) => range(i % 3, () => row));
    expectSameAnswers(fitted(weighted, { weight: "w" }), fitted(repeated), rows);
  });

  test.each([1e-60, 1e60])("when the weights and the penalty are both scaled by %d", (w) => {
    expectSameAnswers(
      plain,
      fitted(
        rows.map((row) => ({ ...row, w })),
        { weight: "w", l2: w },
      ),
      rows,
    );
  });

  test("when classes are balanced by hand instead", () => {
    const size = (label) => rows.filter(({ y }) => y === label).length;
    const weighted = rows.map((row) => ({ ...row, w: rows.length / 3 / size(row.y) }));
    expectSameAnswers(fitted(rows, { balanceClasses: true }), fitted(weighted, { weight: "w" }), rows);
  });
});

describe("limits", () => {
  test("a small request for a huge model is refused before anything is allocated", () => {
    const rows = range(20_000, (i) => ({ c: `c${i}`, y: `y${i >> 1}` }));
    for (const limits of [{ classes: 1000 }, { answerValues: 4e6 }, { memory: 66e6 }, { features: 10_000 }]) {
      const refusal = refusalOf(() => fitted(rows, {}, limited(limits)));
      expect(refusal.code).toBe("too_large");
      expect(refusal.message).toContain(Object.keys(limits)[0]);
    }
  });

  test("a spent budget is not_converged", () => {
    const rows = randomRows({ rows: 2000, classes: 5 });
    expect(refusalOf(() => fitted(rows, {}, limited({ work: 5e5 }))).code).toBe("not_converged");
  });
});
