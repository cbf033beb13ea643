import { describe, expect, it } from "vitest";
import { Host } from "../../../shared/work/host.ts";
import { NO_LIMITS } from "../../../shared/work/limits.ts";
import { contents, read, utf8 } from "./support.ts";

describe("the forms of a table", () => {
  const expected = { item: ["tea", "café", null], price: [1.5, null, 3], hot: ["true", "false", "true"] };
  const csv = "item,price,hot\ntea,1.5,true\ncafé,,false\n,3,true\n";

  it.each([
    [
      "rows",
      [
        { item: "tea", price: 1.5, hot: true },
        { hot: false, item: "café" },
        { item: null, price: 3, hot: true },
      ],
    ],
    ["columns", { item: ["tea", "café", null], price: [1.5, null, 3], hot: [true, false, true] }],
    ["strings", { " item": ["tea ", "cafe\u0301", ""], price: ["1,5", "NA", " 3"], hot: ["true", "false", "true"] }],
    ["a typed array", { ...expected, price: Float32Array.of(1.5, NaN, 3) }],
    ["JavaScript's values", { ...expected, item: ["tea", "café", undefined], price: [1.5, NaN, 3n] }],
    ["CSV text", csv],
    ["CSV bytes", utf8(csv)],
  ])("reads %s", (_, input) => expect(contents(read(input))).toEqual(expected));

  it("hands on a Float64Array uncopied", () => {
    const x = Float64Array.of(1, NaN);
    expect(read({ x }).column(0).numbers()).toBe(x);
  });

  it("takes a date for a category, and an invalid one for missing", () => {
    expect(contents(read({ day: [new Date(0), new Date(NaN)] }))).toEqual({ day: ["1970-01-01T00:00:00.000Z", null] });
  });

  it("takes __proto__ and constructor for ordinary names and levels", () => {
    const table = read(JSON.parse('[{ "__proto__": "constructor" }, { "constructor": "__proto__" }]'));
    expect(Object.entries(contents(table))).toEqual([
      ["__proto__", ["constructor", null]],
      ["constructor", [null, "__proto__"]],
    ]);
  });
});

describe("what is refused", () => {
  it.each([
    [[], /empty/],
    [{}, /empty/],
    [{ x: [] }, /empty/],
    [[{ x: 1 }, [2]], /row 2 is not an object/],
    [{ x: 1 }, /column "x" is not an array/],
    [{ x: [1], y: [1, 2] }, /"y" has 2 values and column "x" has 1 value/],
  ])("%j", (input, message) => expect(() => read(input)).toThrow(message));

  it("a nested or infinite value, but only where its column is used", () => {
    const table = read({ a: [1, 2], b: [1, { deep: 2 }], c: ["x", []], d: Float64Array.of(1, Infinity) });
    expect([...table.column(0).numbers()]).toEqual([1, 2]);
    expect(() => table.column(1).numbers()).toThrow(/column "b", row 2 has a nested value/);
    expect(() => table.column(2).levels()).toThrow(/column "c", row 2 has a list/);
    expect(() => table.column(2).texts()).toThrow(/column "c", row 2 has a list/);
    expect(() => table.column(3).numbers()).toThrow(/column "d", row 2 has "Infinity"/);
  });

  it("more levels than memory holds, in the column that has them", () => {
    const id = Array.from({ length: 50_000 }, (_, row) => `id${row}`);
    for (const input of [{ id, sex: id.map(() => "F") }, `id,sex\n${id.join(",F\n")},F`]) {
      const table = read(input, {}, new Host({ limits: { ...NO_LIMITS, memory: 4e6 } }));
      expect(table.column(1).levels().names).toEqual(["F"]);
      expect(() => table.column(0).levels()).toThrow(/cells of column "id".*the limit "memory"/);
    }
  });

  it.each([
    ["cells", [{ a: 1 }, { b: 1 }, { c: 1 }], 8],
    ["cells", { a: [1, 2, 3] }, 2],
    ["cells", "a,b\n1,2\n3,4\n", 3],
    ["columns", [{ a: 1 }, { b: 1 }], 1],
    ["columns", "a,b\n1,2\n", 1],
    ["memory", "a,b\n1,2\n3,4\n", 10],
    ["work", "a,b\n1,2\n3,4\n", 10],
  ])("a table over the limit on %s", (limit, input, most) => {
    const host = new Host({ limits: { ...NO_LIMITS, [limit]: most } });
    expect(() => read(input, {}, host)).toThrow(`the limit "${limit}"`);
  });
});

it.each([[{ rows: [{ x: 1 }, { x: 2 }] }], [{ rows: [[1], [2]] }]])(
  "refuses rows that are wrapped in an object: %j",
  (input) => {
    expect(() => read(input)).toThrow(/column "rows" holds objects or arrays, not cells/);
  },
);
