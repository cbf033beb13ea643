import { expect, test } from "vitest";
import { addByCodes, addLookups, extremes, standardize, weighLines } from "../../../shared/kernels/tilt.ts";
import { Workspace } from "../../../shared/kernels/workspace.ts";
import { range } from "../distribution/calls.ts";

test.each([1, 2, 3, 8, 9])("the kernels agree with plain loops over %d values", (length) => {
  const space = new Workspace();
  space.reset(10_000);
  const array = (Type, make) => {
    const values = space.array(Type, 20);
    values.set(range(20, make));
    return values;
  };
  const a = array(Float64Array, (i) => (i % 2 ? -i : i));
  const codes = array(Int32Array, (i) => i % 3);
  const result = (run, size = length) => {
    const out = space.f64(20);
    run(out);
    return [...out.subarray(0, size)];
  };

  const gaps = array(Float64Array, (i) => (i === 1 ? NaN : a[i]));
  const standardized = result((out) => standardize(space, out, 0, gaps, 0, { centre: 1, halfScale: 2 }, length));
  expect(standardized).toEqual(range(length, (i) => (i === 1 ? 0 : (a[i] - 1) / 4)));
  const logs = array(Float64Array, (i) => (i === 1 ? -Infinity : a[i]));
  const finite = [...logs.subarray(0, length)].filter(Number.isFinite);
  expect(result((out) => extremes(space, out, logs, length), 2)).toEqual([Math.min(...finite), Math.max(...finite)]);
  expect(result((out) => addLookups(space, out, a, codes, length))).toEqual(range(length, (i) => a[codes[i]]));
  // Three lines of codes, 10 apart.
  const lines = space.array(Int32Array, 30);
  lines.set(range(30, (at) => (at * 7 + (at >> 2)) % 3));
  const times = (i, code, among) => among.filter((line) => lines[10 * line + i] === code).length;
  const weighted = (count) => range(length, (i) => count(i) * a[i]).reduce((sum, term) => sum + term);
  const addToLevels = (out) => space.kernels.addToLevels(out.byteOffset, lines.byteOffset, 3, 10, a.byteOffset, length);
  expect(result(addToLevels, 3)).toEqual(
    range(3, (k) =>
      expect.closeTo(
        weighted((i) => times(i, k, [0, 1, 2])),
        12,
      ),
    ),
  );
  expect(result((out) => addByCodes(space, out, 3, lines, 2, 10, a, length), 9)).toEqual(
    range(9, (k) =>
      expect.closeTo(
        weighted((i) => times(i, Math.floor(k / 3), [0]) * times(i, k % 3, [1, 2])),
        12,
      ),
    ),
  );
  const weighed = result((out) => weighLines(space, out, { values: a, lines: 2, stride: 10 }, a, length), 10 + length);
  expect(weighed.slice(10)).toEqual(range(length, (i) => a[10 + i] * a[i]));
});
