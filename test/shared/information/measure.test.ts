import fc from "fast-check";
import { expect, test } from "vitest";
import { measure } from "../../../shared/information/measure.ts";

const counts = (length) => fc.array(fc.integer({ min: 1, max: 1000 }), { minLength: length, maxLength: length });
const pairs = fc.integer({ min: 1, max: 12 }).chain((length) => fc.tuple(counts(length), counts(length)));

test("a fair coin holds one bit", () => {
  expect(measure({ p: [0.5, 0.5], base: 2 })).toEqual({ entropy: 1, maxEntropy: 1, perplexity: 2, warnings: [] });
});

test("entropy stays under log n, and meets it only when uniform", () => {
  fc.assert(
    fc.property(pairs, ([p]) => {
      const { entropy, maxEntropy } = measure({ p, normalize: true });
      expect(entropy).toBeLessThanOrEqual(maxEntropy);
      expect(maxEntropy - entropy < 1e-12).toBe(new Set(p).size === 1);
    }),
    { seed: 1 },
  );
});

test("cross entropy, divergence and Jensen-Shannon agree with their definitions", () => {
  fc.assert(
    fc.property(pairs, (pair) => {
      const [p, q] = pair.map((amounts) => amounts.map((amount) => amount / amounts.reduce((a, b) => a + b)));
      const kl = (a, b) => a.reduce((sum, share, i) => sum + share * Math.log(share / b[i]), 0);
      const middle = p.map((share, i) => (share + q[i]) / 2);
      const answer = measure({ p: pair[0], q: pair[1], normalize: true });
      expect(answer.divergence).toBeGreaterThanOrEqual(0);
      expect(answer.divergence).toBeCloseTo(kl(p, q), 12);
      expect(answer.crossEntropy).toBeCloseTo(-p.reduce((sum, share, i) => sum + share * Math.log(q[i]), 0), 12);
      expect(answer.jensenShannon).toBeCloseTo((kl(p, middle) + kl(q, middle)) / 2, 12);
    }),
    { seed: 2 },
  );
});

test("a tiny divergence keeps its digits", () => {
  const step = 2 ** -45;
  const { divergence, jensenShannon } = measure({ p: [0.25, 0.75], q: [0.25 + step, 0.75 - step] });
  const expected = step ** 2 / (2 * 0.25 * 0.75);
  expect(divergence / expected).toBeCloseTo(1, 10);
  expect(jensenShannon / expected).toBeCloseTo(0.25, 10);
});

test("an outcome that q rules out makes the divergence infinite, and a merely tiny one does not", () => {
  expect(measure({ p: [0.5, 0.5], q: [1, 0] })).toMatchObject({ divergence: Infinity, crossEntropy: Infinity });
  const { divergence } = measure({ p: [1, 1], q: [1e300, 1e-300], normalize: true });
  expect(divergence).toBeCloseTo(300 * Math.LN10 - Math.LN2, 9);
});

test("counts may be near the largest or the smallest double", () => {
  for (const count of [1e308, 5e-324]) {
    expect(measure({ p: [count, count], q: [count, count], normalize: true, base: 2 })).toMatchObject({
      entropy: 1,
      divergence: 0,
    });
  }
});

test("rounded shares are rescaled with a warning, and others refused with their sum", () => {
  expect(measure({ p: [0.49, 0.49] })).toMatchObject({ entropy: Math.LN2, warnings: [{ code: "rescaled" }] });
  expect(() => measure({ p: [0.2, 0.2] })).toThrow(/is 0\.4,/);
  expect(() => measure({ p: [0, 0], normalize: true })).toThrow(/is 0\./);
  expect(() => measure({ p: [1], q: [0.5, 0.5] })).toThrow(/"p" has 1 number and "q" has 2/);
});

test("counts without normalize are told of it", () => {
  expect(() => measure({ p: [30, 70] })).toThrow(/is 100, .* set "normalize": true/);
});
