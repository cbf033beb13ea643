import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { toJson } from "../../../worker/http/json-out.ts";
import { sizeOfJson } from "../../../worker/http/json-size.ts";

const depthOf = (value) =>
  typeof value === "object" && value ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;
const bytesFor = (value) => sizeOfJson(JSON.stringify(value), 10).bytes;

describe("the size of JSON", () => {
  it("finds the nesting, whatever the strings hold", () => {
    const tricky = fc.string({ unit: fc.constantFrom('"', "\\", "[", "}", ":", "a") });
    fc.assert(
      fc.property(tricky, fc.jsonValue(), (text, value) => {
        const document = { [text]: [text, value] };
        expect(sizeOfJson(JSON.stringify(document), 1000).nesting).toBe(depthOf(document));
      }),
      { seed: 2 },
    );
  });

  it("charges rows that share their keys far less than rows that do not", () => {
    const rows = (keyOf) => Array.from({ length: 1000 }, (_, row) => ({ a: 1, b: 2, [keyOf(row)]: 3 }));
    expect(bytesFor(rows((row) => `k${row}`))).toBeGreaterThan(3 * bytesFor(rows(() => "k")));
  });

  it("charges for keys in an object that is never closed", () => {
    const keys = Array.from({ length: 1000 }, (_, i) => `"k${i}":0`).join();
    expect(sizeOfJson(`{${keys}`, 10).bytes).toBeGreaterThan(100_000);
  });
});

describe("an answer as JSON", () => {
  it("spells out infinities, and keeps null", () => {
    expect(toJson({ a: Infinity, b: [1, -Infinity, null, { c: Infinity }] })).toBe(
      '{"a":"Infinity","b":[1,"-Infinity",null,{"c":"Infinity"}]}',
    );
  });

  it("never holds NaN, however far in", () => {
    expect(() => toJson({ a: { b: NaN } })).toThrow("NaN");
    expect(() => toJson({ weights: [...Array(20_000).fill(1), NaN] })).toThrow("NaN");
  });

  it("is the same text in chunks as whole", () => {
    fc.assert(
      fc.property(fc.jsonValue(), fc.integer({ min: 8190, max: 17_000 }), (value, length) => {
        const answer = {
          none: undefined,
          long: Array.from({ length }, (_, i) => i / 7),
          value,
          few: [value, value],
          empty: [],
          inner: {},
        };
        expect([...toJson(answer)].join("")).toBe(JSON.stringify(answer));
      }),
      { seed: 3, numRuns: 20 },
    );
  });
});
