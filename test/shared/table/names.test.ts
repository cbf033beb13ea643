import { expect, it } from "vitest";
import { caseWarnings, findColumn, nameFinder } from "../../../shared/table/names.ts";

it("finds a name exactly, or else by another case, form or spelling of its number", () => {
  const find = nameFinder(["male", "Male", "Café", "1.5", "0.5", "007", "1234"]);
  const asked = ["Male", "MALE", " cafe\u0301", "1,50", "50%", "7", "1,234"];
  expect(asked.map(find)).toEqual([1, -1, 2, 3, 4, -1, -1]);
});

it("says what a missing column might be", () => {
  expect(() => findColumn(["item", "price"], "prise", "label")).toThrow('Did you mean "price"?');
  expect(() => findColumn(["item price"], "price", "label")).toThrow(/"item price".*csv\.delimiter/);
});

it("warns of levels that differ only by case", () => {
  expect(caseWarnings("sex", ["F", "M", "1.0", "1"])).toEqual([]);
  expect(caseWarnings("sex", ["F", "M", "f"])).toEqual([
    { code: "levels_differ_by_case", message: expect.stringMatching(/"sex".*"f" beside "F"/) },
  ]);
});
