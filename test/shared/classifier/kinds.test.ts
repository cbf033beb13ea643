import { describe, expect, test } from "vitest";
import { mix } from "../../../shared/random.ts";
import { codesOf, fit, range, refusalOf } from "./support.ts";

const ROWS = 120;
const labels = range(ROWS, (i) => (mix(i) % 2 ? "yes" : "no"));
const noise = range(ROWS, (i) => mix(i + 500) / 2 ** 32);
const among = (choices) => (i) => choices[mix(i + 999) % choices.length];
const word = (i) => range(6, (j) => "abcdefghijklmnop"[mix(7 * i + j) % 16]).join("");
const two = (number) => String(number).padStart(2, "0");

describe("a column's kind is inferred", () => {
  test.each([
    ["number", "price", (i) => `${mix(i) % 900}.5`],
    ["number", "age", (i) => 20 + (mix(i) % 50)],
    ["number", "income", (i) => mix(i) % 1e6],
    ["number", "paid", (i) => mix(i) % 1e6],
    ["number", "score", (i) => (i % 9 ? i / 7 : "NA")],
    ["category", "zip", among(["01002", "02139", "10001"])],
    ["category", "day", (i) => `2024-03-${two(1 + (i % 28))}`],
    ["category", "member", among([true, false])],
    ["category", "city", among(["New York", "Los Angeles", "San Francisco"])],
    ["category", "answer", among(["Strongly agree", "Neither agree nor disagree", "Do not agree at all"])],
    ["category", "store_id", among([3, 17, 40])],
    ["category", "ZipCode", among([94110, 10001, 60601])],
    ["category", "zip", (i) => (i % 5 ? 10_000 + (i % 60) : "unknown")],
    ["category", "joined", (i) => `Monday, ${1 + (i % 28)} January ${2000 + (i % 3)}`],
    ["category", "doors", among([2, 3, 4, "5 or more"])],
    ["number", "order_number", (i) => mix(i) % 9],
    ["ignore", "CustomerNo", (i) => mix(i)],
    ["ignore", "userid", (i) => mix(i)],
    ["ignore", "phone", (i) => 2e9 + mix(i)],
    ["ignore", "when", (i) => `Sat Mar 02 2024 10:${two(i % 60)}:00 GMT+0100 (Central European Standard Time)`],
    ["ignore", "when", (i) => `September ${1 + (i % 28)}, 2024 at 9:${two(i % 60)} AM`],
    ["text", "note", (i) => `2024-03-01 call ${word(i)} about the late parcel`],
    ["text", "note", (i) => `where is my ${word(i % 40)}`],
    ["category", "seat", (i) => `${1 + (i % 9)}${"ABCD"[i % 4]}`],
    ["text", "note", (i) => `please send ${word(i)} today`],
    ["text", "note", (i) => `我要退款申请${String.fromCharCode(0x4e00 + i)}`],
    ["ignore", "n", (i) => i + 1],
    ["ignore", "n", (i) => (i * 7) % ROWS],
    ["ignore", "customerId", (i) => mix(i)],
    ["ignore", "ref", (i) => `T-${mix(i).toString(16)}`],
    ["ignore", "email", (i) => `${word(i)}@example.com`],
    ["ignore", "when", (i) => `2024-03-${two(1 + (i % 28))}T10:${two(i % 60)}:00Z`],
    ["ignore", "when", (i) => `3/${1 + (i % 28)}/2024 9:${two(i % 60)} AM`],
    ["ignore", "created_at", (i) => 1.7e9 + (mix(i) % 1e7)],
  ])("%s: %s, case %#", (kind, name, cell) => {
    const answer = fit({ [name]: range(ROWS, cell), noise, y: labels }, { l2: 1 });
    expect(answer.report.columns).toEqual({ [name]: kind, noise: "number" });
    expect(codesOf(answer).includes("ignored_column")).toBe(kind === "ignore");
  });

  test("nothing is ignored in fewer than 50 rows", () => {
    const data = { n: range(49), ref: range(49, (i) => `T-${i}`), y: labels.slice(0, 49) };
    expect(fit(data, { l2: 1 }).report.columns).toEqual({ n: "number", ref: "category" });
  });

  test("single words that are all there is to learn from are text", () => {
    expect(fit({ name: range(ROWS, word), y: labels }, { l2: 1 }).report.columns).toEqual({ name: "text" });
  });

  test("so are a few short phrases, in any script", () => {
    for (const note of [
      ["great", "awful", "love it", "bad"],
      ["很好", "太差", "喜欢", "讨厌"],
    ]) {
      expect(fit({ note, y: [..."abab"] }).report.columns).toEqual({ note: "text" });
    }
  });

  test("numbers with a unit, or with a stray word, are refused with their row", () => {
    expect(refusalOf(() => fit({ bill: range(ROWS, (i) => `${i}.1 mm`), y: labels })).message).toMatch(
      /row 1\b.*0.1 mm/,
    );
    expect(refusalOf(() => fit({ x: noise.with(40, "tbd"), y: labels })).message).toMatch(/row 41.*tbd/);
    const x = range(1000, (i) => (i % 4 === 3 ? "unknown" : i / 8));
    expect(refusalOf(() => fit({ x, y: range(1000, (i) => i % 2) })).message).toMatch(/row 4\b.*unknown/);
  });
});

describe("the request overrules inference", () => {
  const data = { n: range(ROWS), Noise: noise, code: range(ROWS, among([1, 2, 3])), y: labels };

  test("with columns", () => {
    const { report } = fit(data, { l2: 1, columns: { n: "number", noise: "ignore", code: "category" } });
    expect(report.columns).toEqual({ n: "number", Noise: "ignore", code: "category" });
  });

  test("with features", () => {
    const answer = fit(data, { l2: 1, features: ["n"] });
    expect(answer.report.columns).toEqual({ n: "number", Noise: "ignore", code: "ignore" });
    expect(answer.warnings).toEqual([]);
  });

  test.each([
    [{ label: "z" }, "label", "no column"],
    [{ weight: "y" }, "weight", "cannot also be"],
    [{ features: ["Noise", "y"] }, "features.1", "cannot be a feature"],
    [{ features: [] }, "features", "no column to learn from"],
    [{ columns: { nois: "number" } }, "columns.nois", 'Did you mean "Noise"'],
    [{ columns: { noise: "ignore", code: "ignore" } }, "data", "a row counter"],
    [{ columns: { code: "text" }, l2: 0 }, "l2", "needs a penalty"],
    [{ name: "mine" }, "name", "local mode"],
  ])("and %j is refused", (options, path, words) => {
    const refusal = refusalOf(() => fit(data, options));
    expect(refusal).toMatchObject({ code: "invalid_request", issues: [{ path }] });
    expect(refusal.message).toContain(words);
  });
});

describe("labels and weights", () => {
  test("a row with no label is left out, with a warning", () => {
    const answer = fit({ x: [1, 2, 3, 4, 9], y: ["a", "b", "a", "b", null] }, { l2: 1 });
    expect([answer.report.rows, answer.model.numbers[0].mean, codesOf(answer)]).toEqual([4, 2.5, ["missing_label"]]);
  });

  test("labels are strings, and names of the prototype are ordinary", () => {
    const { report } = fit("__proto__,y\n1,2\n2,10\n3,__proto__\n4,constructor\n", { l2: 1 });
    expect(report.classes).toEqual(["10", "2", "__proto__", "constructor"]);
    expect(Object.entries(report.columns)).toEqual([["__proto__", "number"]]);
  });

  test.each([
    [["a", "a"], [1, 1], "only one class"],
    [["a", "b"], [1, 0], "only one class"],
    [[null, null], [1, 1], "no class"],
    [["a", "b"], [1, -1], "row 2, is -1"],
    [["a", "b"], [null, 1], "row 1, is missing"],
    [["a", "b"], [1e308, 1e308], "Rescale"],
  ])("labels %j with weights %j are refused", (y, w, words) => {
    expect(refusalOf(() => fit({ x: [1, 2], y, w }, { weight: "w" })).message).toContain(words);
  });
});

describe("warnings", () => {
  test("a column that all but gives the label away is named, however the rows are ordered", () => {
    for (const y of [labels, labels.toSorted()]) {
      const outcome = y.map((label, i) => (i === 5 || i === 0 ? "open" : `${label}-${i % 3}`));
      const { warnings } = fit({ outcome, colour: range(ROWS, among([..."rgb"])), y }, { l2: 1 });
      expect(warnings).toEqual([{ code: "possible_leak", message: expect.stringContaining('by "outcome".') }]);
    }
  });

  test("a label that is a quantity is pointed out, and numbered classes are not", () => {
    expect(codesOf(fit({ noise, y: range(ROWS, (i) => (i % 30) / 4) }, { l2: 1 }))).toEqual(["continuous_label"]);
    expect(codesOf(fit({ noise, y: range(ROWS, (i) => i % 30) }, { l2: 1 }))).toEqual([]);
  });

  test("a rare class is no leak", () => {
    const y = range(1000, (i) => (i % 200 ? "no" : "yes"));
    expect(fit({ colour: range(1000, among([..."rgb"])), y }, { l2: 1 }).warnings).toEqual([]);
  });

  test("levels that differ only by case stay apart", () => {
    const answer = fit({ c: ["Red", "red", "blue", "blue"], y: [..."abab"] }, { l2: 1 });
    expect([answer.model.categories[0].levels.length, codesOf(answer)]).toEqual([3, ["levels_differ_by_case"]]);
  });
});
