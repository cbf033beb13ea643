import fc from "fast-check";
import { expect, it } from "vitest";
import { PlainStrings } from "../../../sdk/tables/plain-strings.ts";
import { hasOtherMark, shapeOf } from "../../../sdk/tables/tally.ts";
import { writeCsv } from "../../../sdk/tables/write.ts";
import { NOT_PLAIN } from "../../../shared/kernels/assembly/shapes.ts";
import { spelledNumber } from "../../../shared/table/spelling.ts";
import { Host } from "../../../shared/work/host.ts";
import { NO_LIMITS } from "../../../shared/work/limits.ts";
import { runNow } from "../../../shared/work/task.ts";
import { contents, inStretches, outcome, partsOf, read, utf8, utf16, valuesOf } from "./support.ts";

const runs = Number(process.env.FUZZ_RUNS ?? 300);
const check = (property, times = 1) => fc.assert(property, { seed: 6, numRuns: runs * times });
const stringOf = (units, maxLength) => fc.string({ unit: fc.constantFrom(...units), maxLength, size: "max" });

const word = stringOf([..."abé日😀 ,;\t\"\n'1."], 6).map((middle) => `w${middle}z`);
const number = fc.oneof(
  fc.integer(),
  fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0),
);
const table = fc
  .tuple(fc.array(fc.constantFrom(word, number), { minLength: 1, maxLength: 5 }), fc.integer({ min: 1, max: 40 }))
  .chain(([kinds, rows]) => fc.tuple(...kinds.map((kind) => fc.array(kind, { minLength: rows, maxLength: rows }))))
  .map((columns) => Object.fromEntries(columns.map((cells, index) => [`name ${index}`, cells])));
const dialect = fc.record({
  delimiter: fc.constantFrom(",", ";", "\t"),
  newline: fc.constantFrom("\n", "\r\n", "\r"),
  decimal: fc.constantFrom(".", ","),
  quoteAll: fc.boolean(),
  title: fc.boolean(),
  encode: fc.constantFrom(String, utf8, (text) => utf16(`\ufeff${text}`)),
});

function saved(columns, { delimiter, newline, decimal, quoteAll, title, encode }) {
  const names = Object.keys(columns);
  const cell = (value) => {
    const text = typeof value === "number" ? String(value).replace(".", decimal) : value;
    return quoteAll || text.includes(delimiter) || /["\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const rows = columns[names[0]].map((_, row) => names.map((name) => columns[name][row]));
  const above = title && names.length > 1 ? [["Report"], [""]] : [];
  return encode([...above, names, ...rows].map((row) => row.map(cell).join(delimiter) + newline).join(""));
}

it("reads any table back from any dialect, or asks for csv.decimal", () => {
  check(
    fc.property(table, dialect, (columns, style) => {
      // One column of "w;z" is just as well a title above two columns.
      fc.pre("name 1" in columns || !/[,;\t]/.test(columns["name 0"].join("")));
      const file = saved(columns, style);
      if (/csv\.decimal/.test(outcome(() => contents(read(file)) && ""))) return;
      expect(contents(read(file))).toEqual(columns);
    }),
  );
});

const scraps = [...'ab01.,,;\t"\n\n\r -%é\0\ufeff=', "NA", "Total", "sep=;\n", "1,234", '","', "x,y\n"];

function everything(...parts) {
  return parts[0].names.map(
    (_, index) =>
      outcome(() => parts.flatMap((part) => [...part.column(index).numbers()].map(String))) +
      outcome(() => parts.flatMap((part) => part.column(index).texts())),
  );
}

it("answers any text or bytes with a table or a refusal", () => {
  const input = fc.oneof(stringOf(scraps, 40), stringOf(scraps, 40).map(utf8), fc.uint8Array({ maxLength: 60 }));
  check(
    fc.property(input, (file) => {
      const table = outcome(() => read(file));
      if (typeof table === "string") return;
      expect(table.rows).toBeGreaterThan(0);
      expect(everything(table).join()).not.toContain("Infinity");
      outcome(() => contents(table));
      expect([...writeCsv(table, [])].join("")).toMatch(/\n$/);
    }),
    5,
  );
});

it("reads in stretches what it reads at once, refusals included", () => {
  const file = fc.array(stringOf(scraps, 4), { maxLength: 8 }).map((ends) => {
    return utf8(`é,b\n${ends.map((end) => `${"1,2\n".repeat(70)}3,${end}\n`).join("")}`);
  });
  check(
    fc.property(file, fc.integer({ min: 40, max: 400 }), (bytes, stretch) => {
      const inParts = outcome(() => everything(...partsOf(runNow(inStretches(bytes, stretch, new Host())))));
      expect(inParts).toEqual(outcome(() => everything(read(bytes))));
    }),
  );
});

/** With the digits that tell doubles apart, and with those of the points halfway between them. */
const decimals = fc.oneof(
  fc
    .tuple(fc.double({ min: 1e-4, max: 1e6, noNaN: true }), fc.integer({ min: 15, max: 21 }))
    .map(([value, digits]) => value.toPrecision(digits)),
  fc
    .bigInt({ min: 2n ** 52n, max: 2n ** 55n })
    .chain((whole) => fc.constantFrom(`${whole}`, `${whole}.5`, `${whole}.500001`)),
);

const scientific = fc
  .tuple(fc.double({ min: 1e-30, max: 1e30, noNaN: true }), fc.integer({ min: 0, max: 19 }))
  .map(([value, digits]) => value.toExponential(digits));

it("reads plain numbers in place as the general reading does", () => {
  const cell = fc.oneof(
    stringOf([..."00123456789.,- na\0é😀"], 7),
    stringOf([..."012.e-+"], 7),
    stringOf([..."0123456789."], 25),
    decimals,
    scientific,
  );
  let plain = 0;
  check(
    fc.property(fc.array(cell, { maxLength: 10 }), (cells) => {
      const strings = new PlainStrings((row, shape, number) => {
        expect([NOT_PLAIN, shapeOf(cells[row])]).toContain(shape);
        for (const mark of Number.isNaN(number) ? "" : ".,") {
          if (hasOtherMark(shape, mark)) continue;
          expect(number).toBe(spelledNumber(cells[row].trim(), mark));
          plain++;
        }
      });
      for (const [row, text] of cells.entries()) strings.add(row, text);
      strings.finish();
    }),
    3,
  );
  expect(plain).toBeGreaterThan(runs);
});

it("numbers a file's different cells as a Map does, in any script and at any length", () => {
  const level = fc.tuple(stringOf([..."ab"], 40), stringOf([..."é日😀x"], 2), stringOf([..."a"], 20));
  const cells = fc.array(level, { minLength: 1, maxLength: 60, size: "max" }).map((levels) => {
    const names = levels.map((parts) => `w${parts.join("")}`);
    return [...names, ...names.toReversed()];
  });
  check(
    fc.property(cells, (names) => {
      const table = read(`a,b\n${names.map((name, row) => `${name},${names.at(-1 - (row >> 1))}\n`).join("")}`);
      for (const column of [table.column(0), table.column(1)]) {
        const texts = column.texts();
        const distinct = [...new Set(texts)];
        const codes = Int32Array.from(texts, (text) => distinct.indexOf(text));
        expect(column.levels()).toEqual({ names: distinct, codes });
      }
    }),
  );
});

it("reads a table alike once its room to remember is needed, in whatever order its columns are asked for", () => {
  const [rows, width] = [30_000, 20];
  const cell = (row, field) => (field % 3 ? (row * field) / 8 : `v${(row * (field + 1)) % (field * field * 100 + 7)}`);
  const fields = [...Array(width).keys()];
  const lines = Array.from({ length: rows }, (_, row) => fields.map((field) => cell(row, field)).join());
  const host = new Host({ limits: { ...NO_LIMITS, memory: 40e6 } });
  const table = read(`${fields.map((field) => `c${field}`)}\n${lines.join("\n")}`, undefined, host);
  expect(table.column(1).numbers()).toBe(table.column(1).numbers());
  runNow(host.claim(host.limits.memory - host.memory + 1, "the work"));
  expect([table.source.remembered, host.memory < host.limits.memory]).toEqual([{ readings: undefined }, true]);
  for (let turn = 0; turn < 2 * width; turn++) {
    const field = (turn * 9) % width;
    expect(valuesOf(table.column(field)).findIndex((value, row) => value !== cell(row, field))).toBe(-1);
  }
});
