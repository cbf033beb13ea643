import { expect, test } from "vitest";
import { addCombination, addProducts, addScaled, dot, expShifted, multiply } from "../../../shared/kernels/dense.ts";
import { scoresToResiduals, sumSquares } from "../../../shared/kernels/logistic.ts";
import { Workspace } from "../../../shared/kernels/workspace.ts";
import { seededRandom } from "../../../shared/random.ts";

const STRIDE = 22;
const range = (length) => [...Array(length).keys()];
const sum = (length, term) => range(length).reduce((total, i) => total + term(i), 0);
const nearly = (values) => values.map((value) => expect.closeTo(value, 12));

function setUp() {
  const space = new Workspace();
  space.reset(1e6);
  const random = seededRandom(1);
  const filled = (length) => space.f64(length).map(() => 2 * random() - 1);
  const vector = (values = filled(STRIDE)) => {
    const held = space.f64(values.length);
    held.set(values);
    return held;
  };
  return { space, vector, matrix: (lines) => ({ values: vector(filled(lines * STRIDE)), lines, stride: STRIDE }) };
}

test.each(range(20))("the dense kernels agree with plain loops at length %i, and write no further", (length) => {
  const { space, vector, matrix } = setUp();
  const [a, b] = [vector(), vector()];
  const expectInto = (run, entry) => {
    const out = vector();
    const expected = [...out].map((old, i) => (i < length ? entry(old, i) : old));
    run(out);
    expect([...out]).toEqual(nearly(expected));
  };
  expect(dot(space, a, b, length)).toBeCloseTo(
    sum(length, (i) => a[i] * b[i]),
    12,
  );
  expectInto(
    (out) => addScaled(space, out, a, 3, length),
    (old, i) => old + 3 * a[i],
  );
  expectInto(
    (out) => multiply(space, out, a, b, length),
    (_, i) => a[i] * b[i],
  );
  expectInto(
    (out) => expShifted(space, out, a, 0.5, length),
    (_, i) => Math.exp(a[i] - 0.5),
  );
  const lines = matrix(5);
  expectInto(
    (out) => addCombination(space, out, a, lines, length),
    (old, i) => old + sum(5, (j) => a[j] * lines.values[j * STRIDE + i]),
  );

  for (const [height, width, lower] of [
    [1, 1],
    [1, 9],
    [2, 4],
    [3, 7],
    [6, 5],
    [9, 9, true],
    [10, 10, true],
  ]) {
    const [left, right, out] = [matrix(height), matrix(width), matrix(height)];
    const cells = range(height).flatMap((i) => range(lower ? i + 1 : STRIDE).map((j) => [i, j]));
    const product = (i, j) =>
      j < width ? sum(length, (t) => left.values[i * STRIDE + t] * right.values[j * STRIDE + t]) : 0;
    const expected = cells.map(([i, j]) => out.values[i * STRIDE + j] + product(i, j));
    addProducts(space, out, left, right, length, lower);
    expect(cells.map(([i, j]) => out.values[i * STRIDE + j])).toEqual(nearly(expected));
  }

  const squares = vector();
  sumSquares(space, squares, lines, length);
  expect([...squares].slice(0, length)).toEqual(
    nearly(range(length).map((i) => sum(5, (j) => lines.values[j * STRIDE + i] ** 2))),
  );
});

test.each([2, 3, 26])("the loss and residuals of %i classes keep their digits at every size of score", (classes) => {
  const { space, vector, matrix } = setUp();
  const labels = space.array(Int32Array, 2);
  labels.set([classes - 1, 0]);
  for (const size of [0, 0.01, 0.5, 1, 3, 10, 40, 300]) {
    const scores = matrix(classes);
    scores.values.set(scores.values.map((value) => size * value));
    if (classes === 2) scores.values.fill(0, 0, STRIDE);
    const rows = [2, 0.5].map((weight, i) => {
      const odds = range(classes).map((k) =>
        Math.exp(scores.values[k * STRIDE + i] - scores.values[labels[i] * STRIDE + i]),
      );
      const others = sum(classes, (k) => (k === labels[i] ? 0 : odds[k]));
      const residuals = odds.map((value, k) => (weight * (k === labels[i] ? -others : value)) / (1 + others));
      return { loss: weight * Math.log1p(others), residuals };
    });
    const loss = scoresToResiduals(space, scores, labels, vector([2, 0.5]), 2);
    expect(loss / (rows[0].loss + rows[1].loss)).toBeCloseTo(1, 12);
    for (const [i, { residuals }] of rows.entries()) {
      for (const [k, residual] of [...residuals.entries()].slice(classes === 2 ? 1 : 0))
        expect(scores.values[k * STRIDE + i] / residual).toBeCloseTo(1, 12);
    }
  }
});

test.each([0, 1, 40])("the loss of two classes adds up over many rows of mixed weights, which lead by %i", (lead) => {
  const { space, vector } = setUp();
  const rows = 2000;
  const labels = space.array(Int32Array, rows).fill(1);
  const weights = vector(range(rows).map((i) => [1, 1, 0, 1, 1, 1, 2.5][i % 7]));
  const margins = range(rows).map((i) => lead * (1 + Math.sin(i) / 2));
  const scores = { values: vector([...Array(rows).fill(0), ...margins]), lines: 2, stride: rows };
  const expected = sum(rows, (i) => weights[i] * Math.log1p(Math.exp(-margins[i])));
  expect(scoresToResiduals(space, scores, labels, weights, rows) / expected).toBeCloseTo(1, 12);
});

test.each([1, 3, 4, 5, 8, 10])("%i combinations of lines agree with plain loops at every length", (count) => {
  for (const length of range(20)) {
    const { space, matrix } = setUp();
    const [out, factors, a] = [matrix(count), matrix(count), matrix(7)].map(({ values }) => values);
    space.kernels.combine(out.byteOffset, count, factors.byteOffset, STRIDE, a.byteOffset, 7, STRIDE, length);
    for (const line of range(count)) {
      const expected = range(length).map((i) => sum(7, (j) => factors[line * STRIDE + j] * a[j * STRIDE + i]));
      expect([...out.subarray(line * STRIDE, line * STRIDE + length)]).toEqual(nearly(expected));
    }
  }
});
