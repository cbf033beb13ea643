import { expect, it } from "vitest";
import { caseWarnings, findColumn, nameFinder, SEVERAL_FIT } from "../../../shared/table/names.ts";
import { isMeasurement } from "../../../shared/table/spelling.ts";

it("finds a name exactly, or else by another case, form or spelling of its number", () => {
  const find = nameFinder(["male", "Male", "Café", "1.5", "0.5", "007", "1234"]);
  const asked = ["Male", "MALE", " cafe\u0301", "1,50", "50%", "7", "1,234"];
  expect(asked.map(find)).toEqual([1, SEVERAL_FIT, 2, 3, 4, -1, -1]);
});

it("passes over the spaces that come with text copied from a page", () => {
  expect(nameFinder(["New York"])("\u200bNew\u00a0York")).toBe(0);
});

it("tells a measurement from a level that starts with a number", () => {
  const cells = ["39.1 mm", "1,200kg", "-4 °C", "2nd", "18-29", "65+", "12"];
  expect(cells.filter(isMeasurement)).toEqual(cells.slice(0, 3));
});

it("says what a missing column might be", () => {
  expect(() => findColumn(["item", "price"], "prise", "label")).toThrow('Did you mean "price"?');
  expect(() => findColumn(["item price"], "price", "label")).toThrow(/"item price".*csv\.delimiter/);
});

it("warns of levels that differ only by case", () => {
  expect(caseWarnings("sex", ["F", "M", "10", "1", "1.01", "1.1"])).toEqual([]);
  expect(caseWarnings("code", ["1.1", "1.10", "2", "2.00"])[0].message).toMatch(
    /"1.10" beside "1.1".*"2.00" beside "2"/,
  );
  expect(caseWarnings("sex", ["F", "F.", "Ｆ"])[0].message).toContain('"F." beside "F" and "Ｆ" beside "F"');
  expect(caseWarnings("sex", ["F", "M", "f"])).toEqual([
    { code: "levels_differ_by_case", message: expect.stringMatching(/"sex".*"f" beside "F"/) },
  ]);
});
