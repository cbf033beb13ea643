import { expect, test } from "vitest";
import { Host } from "../../../shared/work/host.ts";
import { NO_LIMITS } from "../../../shared/work/limits.ts";
import { outcomeOf, pathsOf, range, refusalOf, reweight, solve } from "./calls.ts";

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
