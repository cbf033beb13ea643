import { describe, expect, test } from "vitest";
import { Host } from "../../../shared/work/host.ts";
import { NO_LIMITS } from "../../../shared/work/limits.ts";
import { expectNear, outcomeOf, pathsOf, range, refusalOf, reweight, solve } from "./calls.ts";

const die = { x: [1, 2, 3, 4, 5, 6] };
const conflictOf = (outcomes, ...constraints) => refusalOf(() => solve({ outcomes, constraints }));

test("one target out of reach has its column's range, and soft targets are never blamed", () => {
  const { issues } = conflictOf(die, { mean: "x", equals: 9, uncertainty: 1 }, { mean: "x", min: 7 });
  expect(issues).toEqual([
    {
      path: "constraints.1",
      message: "The mean of x can be at most 6; you asked for at least 7.",
      attainable: { min: 1, max: 6 },
    },
  ]);
});

test("a variance comes with its mean", () => {
  const refusal = conflictOf(die, { mean: "x", equals: 5.5 }, { variance: "x", equals: 30 });
  expect(pathsOf(refusal)).toEqual(["constraints.0", "constraints.1"]);
  expect(refusal.message).toContain("the variance of x can be at most 2.25 while the mean of x is 5.5");
  expect(refusal.issues.map(({ attainable }) => attainable)).toEqual([undefined, { min: 0.25, max: 2.25 }]);
});

test("a conditional's range is within its condition", () => {
  const { issues } = conflictOf(die, { mean: "x", given: "x <= 3", equals: 2.8 }, { probability: "x == 1", min: 0.25 });
  expect(issues[0].attainable).toEqual({ min: 1, max: 2.5 });
});

test("conditionals that only an empty condition meets are in conflict", () => {
  const within = (equals) => ({ mean: "x", given: "x <= 3", equals });
  expect(pathsOf(conflictOf(die, within(1.5), { mean: "x", max: 6 }, within(2.5)))).toEqual([
    "constraints.0",
    "constraints.2",
  ]);
  const emptied = conflictOf(die, within(2), { probability: "x > 3", equals: 1 });
  expect(pathsOf(emptied)).toEqual(["constraints.0", "constraints.1"]);
});

test("a condition that no row meets is named, with the level that was probably meant", () => {
  const { code, message } = conflictOf(
    { x: [1, 2], g: ["bear", "bull"] },
    { mean: "x", given: "g == 'baer'", equals: 0 },
  );
  expect(code).toBe("infeasible");
  expect(message).toMatch(/no row meets the condition .* Did you mean "bear"/);
});

test("a level without rows is named, however small its target, also where its rows have no weight", () => {
  const constraints = [{ shares: "g", equals: { a: 1, islands: 1e-12 } }];
  const refusal = refusalOf(() => reweight({ data: { g: ["a", "islands"], w: [1, 0] }, weight: "w", constraints }));
  expect([refusal.code, ...pathsOf(refusal)]).toEqual(["infeasible", "constraints.0"]);
  expect(refusal.message).toContain('"islands"');
});

test("bounds that block a margin name its level", () => {
  const constraints = [{ counts: "g", equals: { a: 50, b: 50 } }];
  const refusal = refusalOf(() => reweight({ data: { g: [..."abbbbbbbbb"] }, constraints, bounds: { max: 3 } }));
  expect(pathsOf(refusal)).toEqual(["bounds", "constraints.0"]);
  expect(refusal.message).toContain('the count of "a" in "g" can be at most 30 while each weight is at most 3 times');
});

test.each([{ min: 1.1 }, { max: 0.9 }])("the bounds %j conflict with the total alone", (bounds) => {
  const refusal = refusalOf(() => reweight({ data: die, bounds, constraints: [{ mean: "x", equals: 3.5 }] }));
  expect(pathsOf(refusal)).toEqual(["bounds"]);
});

test("match is one member, and its message names the column", () => {
  const match = { data: { x: [3, 4], y: [8, 9] }, columns: ["x", "y"] };
  const refusal = refusalOf(() => reweight({ data: { ...die, y: [1, 3, 2, 6, 4, 5] }, match }));
  expect(pathsOf(refusal)).toEqual(["match"]);
  expect(refusal.message).toContain("the mean of y can be at most 6; match has 8.5");
});

test("whatever work is allowed, the answer is not_converged or a proved set, which says if it may be too large", () => {
  const outcomes = { x: range(200, Math.sin), y: range(200, Math.cos) };
  const innocent = range(6, (k) => ({ mean: `x^${k + 2} * y`, min: -0.5 }));
  const request = { outcomes, constraints: [{ mean: "x", equals: 0.8 }, { mean: "y", equals: 0.8 }, ...innocent] };
  const unlimited = new Host();
  outcomeOf(() => solve(request, unlimited));
  const endings = new Set();
  for (let work = 1000; work < 1.1 * unlimited.work; work *= 1.03) {
    const refusal = refusalOf(() => solve(request, new Host({ limits: { ...NO_LIMITS, work } })));
    const ending =
      refusal.code === "not_converged" ? "spent" : (/ran out (first|before)/.exec(refusal.message)?.[1] ?? "whole");
    endings.add(ending);
    if (ending === "first") expect(pathsOf(refusal).slice(0, 2)).toEqual(["constraints.0", "constraints.1"]);
    else if (ending !== "spent") expect(pathsOf(refusal)).toEqual(["constraints.0", "constraints.1"]);
  }
  expect([...endings]).toEqual(["spent", "first", "before", "whole"]);
});

describe.each([10, 800])("beside a cross margin of 2 × %d levels", (towns) => {
  // Each cell has two rows, with x = 0 and x = its town's number.
  const outcomes = {
    sex: range(4 * towns, (i) => "FFMM"[i % 4]),
    town: range(4 * towns, (i) => `t${i >> 2}`),
    x: range(4 * towns, (i) => (i % 2) * (i >> 2)),
  };
  const even = (share, more = 0) =>
    Object.fromEntries(range(towns, (k) => [`t${k}`, share / towns + ([0, more, -more][k] ?? 0)]));
  const cross = { shares: ["sex", "town"], equals: { F: even(0.4), M: even(0.6) } };
  const women = (more) => ({ shares: "sex", equals: { F: 0.4 + more, M: 0.6 - more } });

  test("a margin that disagrees with it has the level named, with both its totals", () => {
    const { message } = conflictOf(outcomes, cross, women(0.01));
    expect(message).toMatch(/"[FM]" in "sex" comes to 0\.[46] by constraints.0, and to 0.(41|59) by constraints.1/);
  });

  test("a margin that disagrees within the tolerance is met", () => {
    const { probabilities } = solve({ outcomes, constraints: [cross, { shares: "town", equals: even(1, 1e-9) }] });
    expectNear(
      probabilities,
      outcomes.sex.map((sex) => (sex === "F" ? 0.2 : 0.3) / towns),
    );
  });

  test.each([2e-9, -4e-9, 8e-9])("a miss of %d cannot hide in the largest level", (more) => {
    expect(pathsOf(conflictOf(outcomes, cross, women(more)))).toEqual(["constraints.0", "constraints.1"]);
  });

  test.each([
    [undefined, (towns - 1) / 2],
    ["town == 't7' or town == 't9'", 8],
  ])("a mean given %s has its range", (given, most) => {
    const { attainable } = conflictOf(outcomes, cross, { mean: "x", given, equals: most + 0.5 }).issues[1];
    expectNear([attainable.min, attainable.max], [0, most], 1e-6);
  });

  test("bounds name the one level that they block, though it be the largest", () => {
    const constraints = [{ ...cross, equals: { F: even(0.5), M: { ...even(0.5), t7: 0.6 / towns, t8: 0.4 / towns } } }];
    const { message } = refusalOf(() => reweight({ data: outcomes, constraints, bounds: { min: 0.5, max: 1.1 } }));
    const [, most] = /the share of "M" × "t7" in "sex" × "town" can be at most ([\d.]+)/.exec(message);
    expectNear([Number(most)], [0.55 / towns]);
  });
});
