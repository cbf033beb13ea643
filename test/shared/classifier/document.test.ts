// FUZZ_RUNS sets how many damaged documents are tried, and FUZZ_SEED which.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fromBase64, toBase64 } from "../../../shared/classifier/base64.ts";
import { modelFromBytes, modelSize, modelToBytes } from "../../../shared/classifier/bytes.ts";
import { checksumOf, documentOf, modelFromDocument } from "../../../shared/classifier/document.ts";
import { apply, refusalOf } from "./support.ts";

const settings = { numRuns: Number(process.env.FUZZ_RUNS ?? 300), seed: Number(process.env.FUZZ_SEED ?? 1) };
const fixture = (name) => JSON.parse(readFileSync(new URL(`fixtures/${name}.json`, import.meta.url), "utf8"));
const KINDS = ["number", "category", "text", "mixed"];

/** The value, with each number as a matcher that allows for another runtime's exp and log. */
const nearly = (value) =>
  JSON.parse(JSON.stringify(value), (_key, entry) => (typeof entry === "number" ? expect.closeTo(entry, 9) : entry));

// These files are never written again: users keep models, and every release must answer them as the first did.
describe.each(KINDS)("a stored %s model", (kind) => {
  const { model, inputs, options, predictions } = fixture(kind);

  test("gives its stored answers", () => {
    expect(apply(model, inputs, options).predictions).toEqual(nearly(predictions));
  });

  test("comes back the same from bytes, at any alignment", () => {
    const bytes = modelToBytes(modelFromDocument(model));
    for (const stored of [bytes, Uint8Array.of(0, ...bytes).subarray(1)]) {
      expect(documentOf(modelFromBytes(stored))).toEqual(model);
    }
    expect(modelSize(modelFromBytes(bytes))).toBeGreaterThanOrEqual(bytes.length);
    expect(() => modelFromBytes(bytes.subarray(0, -8))).toThrow("not a stored model");
  });
});

test("base64 is the usual one", () => {
  const property = fc.property(fc.uint8Array(), (bytes) => {
    expect(toBase64(bytes)).toBe(Buffer.from(bytes).toString("base64"));
    expect(fromBase64(toBase64(bytes))).toEqual(bytes);
  });
  fc.assert(property, { seed: 1 });
  expect(["AAA", "AA=A", "AAé=", "A A="].map(fromBase64)).toEqual([undefined, undefined, undefined, undefined]);
});

describe("a damaged document", () => {
  const { model, inputs, options } = fixture("mixed");
  const otherDigit = (text) => text.slice(0, 2) + (text[2] === "A" ? "B" : "A") + text.slice(3);

  test.each([
    [{ format: 2 }, "format", "newer"],
    [{ format: undefined, model }, "format", 'only the "model"'],
    [{ classes: ["a", "a", "b"] }, "classes", "different"],
    [{ intercepts: [1] }, "intercepts", "3 finite numbers"],
    [{ numbers: [{ ...model.numbers[0], deviation: 0 }] }, "numbers", "deviation"],
    [{ weights: model.weights.slice(0, 32) }, "weights", "doubles"],
    [{ weights: otherDigit(model.weights) }, "checksum", "damaged"],
    [{ text: otherDigit(model.text) }, "checksum", "damaged"],
    [{ text: undefined }, "text", "text section"],
    [{ calibration: { rows: 2, probabilities: [0.5, 0.1] } }, "calibration", "ascending"],
  ])("is refused, naming the field: case %#", (change, field, words) => {
    const refusal = refusalOf(() => modelFromDocument({ ...model, ...change }));
    expect(refusal).toMatchObject({ code: "invalid_request", issues: [{ path: `model.${field}` }] });
    expect(refusal.message).toContain(words);
  });

  function expectRefusedOrSound(document) {
    let predictions;
    try {
      ({ predictions } = apply(document, inputs, options));
    } catch (error) {
      return expect(error.code).toBe("invalid_request");
    }
    for (const { probability, entropy, reasons } of predictions) {
      expect(probability > 0 && probability <= 1 && entropy >= 0).toBe(true);
      expect(reasons.every(({ contribution }) => Number.isFinite(contribution))).toBe(true);
    }
  }

  test("with any field replaced is refused or answers soundly", () => {
    const pathsIn = (value, path) =>
      typeof value === "object" && value !== null
        ? Object.entries(value)
            .slice(0, 12)
            .flatMap(([key, entry]) => [[...path, key], ...pathsIn(entry, [...path, key])])
        : [];
    const values = fc.oneof(fc.jsonValue(), fc.double(), fc.constantFrom(undefined, [], {}, "", 5e-324, 1e100, -1e308));
    const property = fc.property(fc.constantFrom(...pathsIn(model, [])), values, (path, value) => {
      const document = structuredClone(model);
      path.slice(0, -1).reduce((parent, key) => parent[key], document)[path.at(-1)] = value;
      expectRefusedOrSound(document);
    });
    fc.assert(property, settings);
  });

  test("with bytes changed under a matching checksum is refused or answers soundly", () => {
    const changes = fc.array(fc.tuple(fc.oneof(fc.nat(64), fc.nat(1e6)), fc.nat(255)), { minLength: 1, maxLength: 8 });
    const property = fc.property(fc.constantFrom("weights", "text"), changes, (field, edits) => {
      const bytes = { weights: fromBase64(model.weights), text: fromBase64(model.text) };
      for (const [at, value] of edits) bytes[field][at % bytes[field].length] = value;
      expectRefusedOrSound({
        ...model,
        [field]: toBase64(bytes[field]),
        checksum: checksumOf(bytes.weights, bytes.text),
      });
    });
    fc.assert(property, settings);
  });
});
