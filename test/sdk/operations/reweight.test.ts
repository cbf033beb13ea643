import { describe, expect, test } from "vitest";
import { reweightAsCsv } from "../../../sdk/operations/reweight.ts";
import { Host } from "../../../shared/work/host.ts";
import { runNow } from "../../../shared/work/task.ts";
import { codesOf, expectNear, range, refusalOf, reweight, sum } from "../../shared/distribution/calls.ts";
import { dice } from "../../shared/distribution/random-problems.ts";

const four = { sex: [..."FFMM"], age: ["young", "old", "young", "old"], x: [1, 2, 3, 4] };
const bySex = (F, M) => ({ counts: "sex", equals: { F, M } });

test("raking agrees with iterative proportional fitting", () => {
  const { pick, random } = dice(1);
  const data = {
    a: range(2000, () => pick([..."pqr"])),
    b: range(2000, () => pick([..."uvvw"])),
    w: range(2000, random),
  };
  const targets = { a: { p: 500, q: 300, r: 200 }, b: { u: 400, v: 350, w: 250 } };
  let fitted = data.w;
  for (let sweep = 0; sweep < 40; sweep++) {
    const name = "ab"[sweep % 2];
    const sums = {};
    for (const [i, level] of data[name].entries()) sums[level] = (sums[level] ?? 0) + fitted[i];
    fitted = fitted.map((weight, i) => (weight * targets[name][data[name][i]]) / sums[data[name][i]]);
  }
  const answer = reweight({
    data,
    weight: "w",
    constraints: [..."ab"].map((counts) => ({ counts, equals: targets[counts] })),
  });
  expectNear(answer.weights, fitted);
  const effective = 1000 ** 2 / sum(fitted.map((weight) => weight ** 2));
  expectNear([answer.total, answer.effectiveSampleSize, answer.designEffect], [1000, effective, 2000 / effective]);
  expectNear(
    answer.moments.map(({ achieved }) => achieved),
    [500, 300, 200, 400, 350, 250],
  );
});

describe("the total", () => {
  test("is `total`, else that of the counts, else of the base weights, else the number of rows", () => {
    const totalOf = (more) => sum(reweight({ data: four, ...more }).weights);
    const counted = { weight: "x", constraints: [bySex(40, 60)] };
    expectNear([{ ...counted, total: 101 }, counted, { weight: "x" }, {}].map(totalOf), [101, 100, 10, 4]);
  });

  test("may differ between margins by 2%, and no more", () => {
    const withAges = (old) =>
      reweight({ data: four, constraints: [bySex(40, 60), { counts: "age", equals: { young: 51, old } }] });
    expectNear(withAges(51).weights, [20, 20, 30, 30]);
    expect(codesOf(withAges(51))).toEqual(["rescaled"]);
    expect(refusalOf(() => withAges(52)).message).toMatch(/103.*100/);
  });

  test("must be known for a sum, or for counts within a group", () => {
    for (const constraint of [
      { sum: "x", equals: 9 },
      { ...bySex(1, 1), given: "x > 1" },
    ]) {
      expect(refusalOf(() => reweight({ data: four, constraints: [constraint] })).issues[0].path).toBe("total");
    }
  });

  test("is shared by the rows that a `given` leaves out of a count or a sum", () => {
    const given = "sex == 'F'";
    const counts = reweight({
      data: four,
      total: 100,
      constraints: [{ counts: "age", given, equals: { young: 10, old: 30 } }],
    });
    expectNear(counts.weights, [10, 30, 30, 30]);
    const sums = reweight({ data: four, total: 7.5, constraints: [{ sum: "x", given, equals: 2 * 1.5 + 1 }] });
    expectNear(
      [sums.weights[0] + 2 * sums.weights[1], sums.moments[0].achieved, sums.moments[0].before],
      [4, 4, 5.625],
    );
    expectNear([sums.weights[0] ** 2], [sums.weights[1] * sums.weights[2]]);
  });
});

test("bounds and targets both hold", () => {
  const request = { data: { x: [0, 1, 2, 3] }, constraints: [{ mean: "x", equals: 2 }] };
  // Two rows at their bounds leave two equations for the other two.
  expectNear(reweight({ ...request, bounds: { min: 0.45, max: 1.6 } }).weights, [0.45, 0.7, 1.25, 1.6]);
  expectNear(reweight({ data: four, weight: "x", bounds: { min: 1, max: 1 } }).weights, [1, 2, 3, 4]);
  expect(refusalOf(() => reweight({ ...request, bounds: { min: 2, max: 1 } })).code).toBe("invalid_request");
});

test("levels match loosely, may be named like prototype keys, and stay apart where they differ by case", () => {
  const equals = JSON.parse('{ "female": 0.5, "__proto__": 0.25, "Up": 0.25, "up": 0 }');
  const answer = reweight({
    data: { G: ["Female ", "__proto__", "Up", "up"] },
    constraints: [{ shares: "g", equals }],
  });
  expectNear(answer.weights, [2, 1, 1, 0]);
  expect(codesOf(answer)).toEqual(["levels_differ_by_case", "boundary"]);
});

test("a few rows with most of the weight get a warning", () => {
  const withShare = (equals) =>
    reweight({ data: { x: range(100, Number) }, constraints: [{ probability: "x < 3", equals }] });
  expect([0.1, 0.6].map((share) => codesOf(withShare(share)))).toEqual([[], ["concentrated"]]);
});

test.each([null, -1])("a base weight of %s is refused, with its row", (weight) => {
  expect(refusalOf(() => reweight({ data: { w: [1, weight] }, weight: "w" })).message).toMatch(/"w" has .* in row 2/);
});

describe("match", () => {
  const data = { code: [1, 2, 3, 4], g: [..."abbc"] };
  const theirs = { code: [1, 2, 3], g: [..."abb"], w: [1, 4, 1] };

  test("meets the shares of a weighted table, and empties the levels that it lacks", () => {
    const answer = reweight({
      data,
      match: { data: theirs, weight: "w", columns: [{ shares: "code" }, "g"] },
      total: 6,
    });
    expectNear(answer.weights, [1, 4, 1, 0]);
    expect(answer.moments.at(-1)).toMatchObject({ constraint: "match", column: "g", level: ["c"], achieved: 0 });
  });

  test("warns where it averages codes", () => {
    const answer = reweight({ data, match: { data: theirs, columns: ["code"] } });
    expect(answer.moments[0].achieved).toBeCloseTo(2, 12);
    expect(codesOf(answer)).toEqual(["codes_averaged"]);
  });

  test("says which table lacks a column or a value, and names a level that the sample lacks", () => {
    const refusalFor = (table) => refusalOf(() => reweight({ data, match: { data: table, columns: ["g"] } }));
    expect(refusalFor({ h: ["a"] }).message).toContain('In match.data: There is no column "g"');
    expect(refusalFor({ g: ["a", null] }).message).toContain("row 2 of match.data");
    expect(refusalFor({ g: ["a", "z"] })).toMatchObject({ code: "infeasible", issues: [{ path: "match" }] });
  });

  const matching = (ours, g, column = "g") =>
    reweight({ data: { g: ours }, match: { data: { g }, columns: [column] } });

  test.each([
    [["a", "A", "b"], ["a", "b"], 'both "a" and "A" in data, and only "a" in match.data. Spell them alike.'],
    [["a", "b"], ["a", "A", "b"], 'rows have "a", so if "A" means the same, spell them alike.'],
    [["no", "b"], ["No", "NO", "b"], 'rows have "no", so if "No" means the same, spell them alike.'],
    [["No.", "b"], ["No", "b"], 'rows have "No.", so if "No" means the same, spell them alike.'],
    [["a", "b"], ["a", "z", "Z"], "no row of data with any weight has those levels; merge each into another."],
  ])("the levels %j against %j get advice that can be followed", (ours, g, advice) => {
    expect(refusalOf(() => matching(ours, g)).message).toContain(advice);
  });

  test("warns of a level that an expression names and that only the sample has", () => {
    const { warnings } = matching(["bear", "bull"], ["bears", "bull"], "g == 'bear'");
    expect(warnings[0].message).toBe('No row of match.data has the level "bear" in column "g". Did you mean "bears"?');
  });

  test("refuses a level that could mean either of two", () => {
    const { message, issues } = refusalOf(() => matching(["no", "yes"], ["No", "NO", "yes"], "g == 'no'"));
    expect([issues[0].path, message]).toEqual(["match.columns.0", expect.stringContaining('"No" and "NO"')]);
  });
});

describe("as CSV", () => {
  const request = {
    data: "id,g\n007,a\n008,a\n009,b\n",
    constraints: [{ shares: "g", equals: { a: 50, b: 49 } }],
    total: 99,
  };

  test("the rows come back with their weights, and the warnings beside them", () => {
    const answer = runNow(reweightAsCsv({ ...request, as: "w" }, new Host()));
    const lines = [...answer.chunks]
      .join("")
      .trim()
      .split("\n")
      .map((line) => line.split(","));
    expect(lines.map(([id]) => id)).toEqual(["id", "007", "008", "009"]);
    expect(lines[0][2]).toBe("w");
    expectNear(
      lines.slice(1).map((cells) => Number(cells[2])),
      [25, 25, 49],
    );
    expect(codesOf(answer)).toEqual(["rescaled"]);
  });

  test("a name that is taken is refused before the targets are looked at", () => {
    const refusal = refusalOf(() => runNow(reweightAsCsv({ ...request, as: "g", bounds: { max: 0.5 } }, new Host())));
    expect(refusal.issues[0].path).toBe("as");
  });
});

test("a level without a target is told the condition that leaves it aside", () => {
  const data = { "home town": ["a", "b", "b", "won't say"] };
  const margin = { shares: "home town", equals: { a: 0.5, b: 0.5 } };
  const given = "`home town` != 'won''t say'";
  expect(refusalOf(() => reweight({ data, constraints: [margin] })).message).toContain(`given: "${given}"`);
  expect(reweight({ data, constraints: [{ ...margin, given }] }).moments[0].achieved).toBeCloseTo(0.5, 9);
});

test("advice puts a column that is named like a keyword in backticks", () => {
  const request = { data: { OR: [1, null] }, constraints: [{ mean: "OR", equals: 1 }] };
  expect(refusalOf(() => reweight(request)).message).toContain('given: "`OR` != null"');
});

test.each([
  [200, 1e-6],
  [900, 1e-5],
])("a firm soft margin of %d levels comes as near as its bounds allow", (levels, uncertainty) => {
  const { random } = dice(2);
  const amounts = range(levels, () => 0.5 + random());
  const targets = amounts.map((amount) => amount / sum(amounts));
  const { weights } = reweight({
    data: { town: range(levels, (k) => `t${k}`) },
    total: 1,
    bounds: { min: 0.8, max: 1.3 },
    constraints: [{ shares: "town", equals: Object.fromEntries(targets.map((t, k) => [`t${k}`, t])), uncertainty }],
  });
  // The least-squares answer shifts all targets alike, and cuts them to the bounds.
  const shifted = (shift) => targets.map((target) => Math.max(0.8 / levels, Math.min(target + shift, 1.3 / levels)));
  let shift = 0;
  for (let step = 0.5; step > 1e-15; step /= 2) shift += sum(shifted(shift)) > 1 ? -step : step;
  expectNear(weights, shifted(shift));
});
