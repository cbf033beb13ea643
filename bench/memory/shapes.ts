// Requests that press on each limit. Each can be made in any size, and starts from one that is too large.
import { LIMITS } from "../../sdk/contracts/limits.ts";
import { type Columns, categoryColumns, numberColumns, toCsv, withLabels } from "../data/tables.ts";
import { labelledTexts } from "../data/texts.ts";

export interface Heavy {
  path: string;
  body: string | FormData;
  accept?: string;
}

export interface Shape {
  unit: string;
  from: number;
  make(size: number): Heavy;
}

const { bodyBytes, cells, columns, constraints, classes } = LIMITS.key;

function times<Item>(count: number, item: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => item(index));
}

export function upload(operation: string, tables: Record<string, Columns>, fields: object, accept?: string): Heavy {
  const body = new FormData();
  for (const [name, table] of Object.entries(tables)) body.set(name, new Blob([toCsv(table)]));
  for (const [name, value] of Object.entries(fields)) {
    body.set(name, typeof value === "string" ? value : JSON.stringify(value));
  }
  return { path: `/v1/${operation}`, body, accept };
}

/** JSON that costs the parser most. It is no valid request, which is found only once it is parsed. */
function hostile(from: number, item: (index: number) => string, brackets = "[]"): Shape {
  const make = (size: number): Heavy => ({ path: "/v1/measure", body: brackets[0] + times(size, item) + brackets[1] });
  return { unit: "items", from, make };
}

function ownMeans(table: Record<string, Float64Array>): object[] {
  return Object.entries(table).map(([mean, values]) => ({
    mean,
    equals: values.reduce((sum, value, row) => sum + value * (row % 2 ? 0.9 : 1.1), 0) / values.length,
  }));
}

function evenShares(shares: string, levels: number): object {
  return { shares, equals: Object.fromEntries(times(levels, (level) => [`v${level}`, 1 / levels])) };
}

function moments(rows: number, count: number): Heavy {
  const outcomes = numberColumns(rows, count);
  return upload("solve", { outcomes }, { constraints: ownMeans(outcomes) });
}

function raking(rows: number, accept?: string): Heavy {
  const levels = [2, 3, 4, 5, 6, 7, 8, 9];
  const margins = levels.map((count, index) => evenShares(`c${index}`, count));
  return upload("reweight", { data: categoryColumns(rows, levels) }, { constraints: margins }, accept);
}

function training(data: Columns, more = {}): Heavy {
  return upload("train", { data }, { label: "label", l2: 1, ...more });
}

function json(operation: string, request: object): Heavy {
  return { path: `/v1/${operation}`, body: JSON.stringify(request) };
}

const rowsOf = (from: number, make: Shape["make"]): Shape => ({ unit: "rows", from, make });

export const shapes: Record<string, Shape> = {
  "JSON of empty objects": hostile(1e6, () => "{}"),
  "JSON of arrays in arrays": hostile(3e5, () => "[[[1.5]]]"),
  "JSON of fractions among strings": hostile(2e6, (i) => (i % 100 ? "1.5" : '""')),
  "JSON of objects, each with a new key": hostile(3e5, (i) => `{"k${i}":1.5}`),
  "JSON of objects with numbers for keys": hostile(3e5, () => '{"30":1.5}'),
  "JSON of one object with many keys": hostile(4e5, (i) => `"k${i}":1.5`, "{}"),
  "JSON of distinct short strings": hostile(1.5e6, (i) => `"${i.toString(36)}"`),
  "reweight, CSV inside JSON, two bytes a character": rowsOf(Math.floor(bodyBytes / 64.1), (rows) =>
    json("reweight", { data: `g,note\n${`a,${"x".repeat(60)}\n`.repeat(rows)}b,€\n` }),
  ),
  "reweight, JSON rows": rowsOf(3e5, (rows) =>
    json("reweight", {
      data: times(rows, (row) => ({ age: row % 80, sex: `v${row % 2}`, pay: row / 8, id: `r${row}` })),
      constraints: [evenShares("sex", 2)],
    }),
  ),
  "reweight, 8 margins": rowsOf(690_000, raking),
  "reweight, 8 margins, CSV out": rowsOf(690_000, (rows) => raking(rows, "text/csv")),
  measure: {
    unit: "numbers",
    from: cells / 2,
    make: (size) => json("measure", { p: times(size, (i) => i % 9), normalize: true }),
  },
  "solve, one column": rowsOf(2e6, (rows) => moments(rows, 1)),
  "solve, 30 moments": rowsOf(8e4, (rows) => moments(rows, 30)),
  "solve, many moments": { unit: "constraints", from: constraints, make: (count) => moments(2 * count, count) },
  "solve, many levels": {
    unit: "constraints",
    from: constraints,
    make: (levels) =>
      upload(
        "solve",
        { outcomes: categoryColumns(100 * levels, [levels]) },
        { constraints: [evenShares("c0", levels)] },
      ),
  },
  "train, 15 numbers": rowsOf(15e4, (rows) => training(withLabels(numberColumns(rows, 15), 5), { l2: "auto" })),
  "train, 8 categories": rowsOf(5e5, (rows) =>
    training(withLabels(categoryColumns(rows, [2, 3, 4, 5, 6, 7, 8, 9]), 2)),
  ),
  "train, wide": {
    unit: "columns",
    from: columns - 1,
    make: (count) => training(withLabels(numberColumns(200, count), 3)),
  },
  "train, many classes": {
    unit: "classes",
    from: classes,
    make: (count) => training(withLabels(numberColumns(10 * count, 20), count)),
  },
  "train, many levels": {
    unit: "levels",
    from: 3e5,
    make: (levels) => training(withLabels(categoryColumns(2 * levels, [levels]), 3), { columns: { c0: "category" } }),
  },
  "train, short texts": rowsOf(2e5, (rows) => training(labelledTexts(rows, 20, 12, 1))),
  "train, long texts": rowsOf(3000, (rows) => training(labelledTexts(rows, 4, 1000, 1))),
  "classify, short texts": rowsOf(2e5, (rows) =>
    upload("classify", { inputs: labelledTexts(rows, 20, 12, 2) }, { model: "text0" }),
  ),
  "classify, with reasons and sets": rowsOf(2e5, (rows) =>
    upload(
      "classify",
      { inputs: labelledTexts(rows, 20, 12, 2) },
      { model: "text0", top: 1, explain: true, coverage: 0.9 },
    ),
  ),
  "evaluate, short texts": rowsOf(2e5, (rows) =>
    upload("evaluate", { data: labelledTexts(rows, 20, 12, 2) }, { model: "text0" }),
  ),
};
