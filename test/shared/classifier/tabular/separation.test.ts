import fc from "fast-check";
import { expect, test } from "vitest";
import { fit, kindsOf, randomRows, range, refusalOf } from "../support.ts";

function outcome(data, columns = undefined) {
  try {
    return fit(data, { l2: 0, columns }).report.balanceResidual <= 1e-8 ? "fitted" : "unbalanced";
  } catch (error) {
    return error.code;
  }
}

const line = (x, labels) => ({ x, y: [...labels] });

test("classes that lie apart are separable, and the refusal names the way out", () => {
  const refusal = refusalOf(() => fit(line([-2, -1, 1.5, 2], "aabb"), { l2: 0 }));
  expect(refusal).toMatchObject({ code: "separable", issues: [{ path: "l2" }] });
  expect(refusal.message).toContain('positive "l2"');
});

test("so are classes that only touch, and the column is named", () => {
  const refusal = refusalOf(() => fit({ ...line([1, 2, 3, 3, 4, 5], "aaabbb"), noise: [1, 7, 4, 4, 2, 9] }, { l2: 0 }));
  expect(refusal.code).toBe("separable");
  expect(refusal.message).toContain('"x"');
});

test("a level that lacks a class is named", () => {
  const { message } = refusalOf(() => fit({ c: [..."ppqqr"], y: [..."ababa"] }, { l2: 0 }));
  expect(message).toContain('No row with "r" in column "c" has the label "b"');
});

test("one class apart from two that overlap is separable", () => {
  expect(outcome(line([1, 2, 3, 4, 9, 10], "ababcc"))).toBe("separable");
});

test("one row in thousands, told apart by a difference of two columns, is separable", () => {
  const rows = randomRows({ rows: 5000, numbers: 1 }).map((row) => ({ ...row, x1: row.x0 }));
  expect(outcome(rows)).toBe("fitted");
  rows[77].x1 += 0.01;
  expect(outcome(rows)).toBe("separable");
});

test("classes that overlap by a hair are fitted", () => {
  expect(outcome(line([1, 2, 3.000001, 3, 4, 5], "aaabbb"))).toBe("fitted");
});

test("a row of tiny weight still prevents separation", () => {
  const data = { ...line([1, 2, 3, 4, 0], "aabbb"), w: [1, 1, 1, 1, 1e-9] };
  expect(fit(data, { l2: 0, weight: "w" }).report.balanceResidual).toBeLessThanOrEqual(1e-8);
});

test("levels beside nearly equal columns and an outlier are not taken for separation", () => {
  const rows = randomRows({ rows: 300, numbers: 5, levels: [3, 5], signal: 0, common: 0.9999, seed: 843 });
  rows[3].x0 = 1e5;
  expect(outcome(rows, kindsOf(rows))).toBe("fitted");
});

test("on a line, two classes are separable exactly where their ranges do not cross", () => {
  const side = fc.array(fc.integer({ min: 0, max: 6 }), { minLength: 1, maxLength: 5 });
  const property = fc.property(side, side, (a, b) => {
    const apart = Math.max(...a) <= Math.min(...b) || Math.max(...b) <= Math.min(...a);
    const constant = new Set([...a, ...b]).size === 1;
    const data = line(
      [...a, ...b],
      range(a.length + b.length, (i) => (i < a.length ? "a" : "b")),
    );
    expect(outcome(data)).toBe(apart && !constant ? "separable" : "fitted");
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
