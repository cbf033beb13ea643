import { describe, expect, it } from "vitest";
import { cellLevel, cellNumber } from "../../../sdk/tables/cell.ts";
import { contents, read, valuesOf } from "./support.ts";

/** The same cells as a column of JSON and of CSV. */
const columnsOf = (cells, csv = undefined) => [
  read({ x: cells }, csv).column(0),
  read(`x\tid\n${cells.map((cell) => `${cell}\ta`).join("\n")}`, csv).column(0),
];

describe("a column of numbers", () => {
  it.each([
    [
      ["1", "-2.5", "+3", ".5", "6.", "1e3", "2E-2", "−4"],
      [1, -2.5, 3, 0.5, 6, 1000, 0.02, -4],
    ],
    [
      ["1,5", "2", "1,234"],
      [1.5, 2, 1.234],
    ],
    [
      ["1,234.5", "1,234", "12,34,567"],
      [1234.5, 1234, 1234567],
    ],
    [
      ["1.234,5", "1.234", "1.234.567"],
      [1234.5, 1234, 1234567],
    ],
    [
      ["1\u00a0234,5", "12 345", "1'000"],
      [1234.5, 12345, 1000],
    ],
    [
      ["1.234", "2.345"],
      [1.234, 2.345],
    ],
    [
      ["0,123", "4,567"],
      [0.123, 4.567],
    ],
    [
      ["50%", "0.7 %", "-100%"],
      [0.5, 0.007, -1],
    ],
    [
      ["$1,200.50", "-$3", "$-4", "5 €", "($6)", "(7)", "8.5-"],
      [1200.5, -3, -4, 5, -6, -7, -8.5],
    ],
    [
      ["１２．５", " 7 "],
      [12.5, 7],
    ],
    [
      ["1", "", "NA", "n/a", "NaN", "NULL", "?", "#N/A"],
      [1, null, null, null, null, null, null, null],
    ],
    [
      ["0.30000000000000004", "100000000000000000"],
      [0.30000000000000004, 1e17],
    ],
  ])("reads %j", (cells, expected) => {
    for (const column of columnsOf(cells)) expect(valuesOf(column)).toEqual(expected);
  });

  it.each(["tbd", "#DIV/0!", "inf", "1e999", "0x10", "12 kg", "-", "true", "1.2.3"])("names the stray %s", (stray) => {
    for (const column of columnsOf(["1", "2", stray, "4", "5"])) {
      expect(column.numeric).toBe(true);
      expect(() => column.numbers()).toThrow(new RegExp(`column "x", row 3.* has "${stray}"`));
    }
  });

  it("stays one however many placeholders it has", () => {
    for (const column of columnsOf(["1.5", "-", "#DIV/0!", ".", "2"])) {
      expect(column.numeric).toBe(true);
      expect(() => column.numbers()).toThrow(/row 2.* has "-"/);
    }
  });

  it("refuses two decimal marks in one column", () => {
    for (const column of columnsOf(["1.5", "2.5", "3,5"]))
      expect(() => column.numbers()).toThrow(/"3,5".*decimal mark/);
  });

  it("has the same levels however they are spelled", () => {
    const spellings = [...columnsOf(["01,5", "2,0", "1,5", "NA"]), read({ x: [1.5, 2, 1.5, null] }).column(0)];
    for (const column of spellings)
      expect(column.levels()).toEqual({ codes: Int32Array.of(0, 1, 0, -1), names: ["1.5", "2"] });
  });
});

describe("a mark that may stand between thousands", () => {
  it("asks for csv.decimal where nothing settles it", () => {
    for (const column of columnsOf(["1,234", "5"])) expect(() => column.numbers()).toThrow(/"1,234".*csv\.decimal/);
    expect(() => contents(read("a;b\n1.234;2\n"))).toThrow(/csv\.decimal/);
    expect(() => contents(read('a,b\n1.234,"2,5"\n'))).toThrow(/csv\.decimal/);
  });

  it("is settled by the option, by the other columns, or by commas between cells", () => {
    for (const column of columnsOf(["1,234"], { decimal: "," })) expect(valuesOf(column)).toEqual([1.234]);
    expect(contents(read("a;b\n1.234;2,5\n"))).toEqual({ a: [1234], b: [2.5] });
    expect(contents(read("a;b\n1.234;2.5\n"))).toEqual({ a: [1.234], b: [2.5] });
    expect(contents(read('a,b\n"1,234",2.345\n'))).toEqual({ a: [1234], b: [2.345] });
  });
});

describe("a column of categories", () => {
  it.each([
    [["007", "7", "12"]],
    [["2024-01-02", "01/02/2024", "1.2.2024", "12:30"]],
    [["9007199254740993", "9007199254740992"]],
    [["NA", "EU", "?"]],
    [["1", "2", "3+"]],
    [["250.0", "250.00", "V45", "E11"]],
  ])("keeps %j as spelled", (cells) => {
    for (const column of columnsOf(cells)) expect(valuesOf(column)).toEqual(cells);
  });

  it("gives numbers when asked: codes, truth values, and a lone missing mark", () => {
    for (const column of columnsOf(["07", "12"])) expect([...column.numbers()]).toEqual([7, 12]);
    for (const column of columnsOf(["TRUE", "false"])) expect([...column.numbers()]).toEqual([1, 0]);
    for (const column of columnsOf(["NA"])) expect([...column.numbers()]).toEqual([NaN]);
  });
});

it("reads one cell as a table of one row does", () => {
  const cells = [2, "1,5", "1.234", "50%", true, null, "NA", "1,234", "word", [], Infinity];
  expect(cells.map((cell) => cellNumber(cell))).toEqual([2, 1.5, 1.234, 0.5, 1, NaN, NaN, ...Array(4).fill(undefined)]);
  expect([" a ", 1.5, "", "NA", {}].map((cell) => cellLevel(cell))).toEqual(["a", "1.5", null, "NA", undefined]);
  expect(cellLevel("NA", true)).toBe(null);
});

it("reads numbers with exponents as numpy and R write them", () => {
  const cells = ["1.234e5", "-1.000000000000000056e-01", "2.5E+00", "1e-04", "1.5e-300"];
  expect([
    ...read(`x;y\n${cells.join(";a\n")};a`)
      .column(0)
      .numbers(),
  ]).toEqual(cells.map(Number));
});
