import { expect, test } from "vitest";
import { addByCode, addByCodes, addLookups, extremes, standardize, weighLines } from "../../../shared/kernels/tilt.ts";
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
  const lineCodes = array(Int32Array, (i) => i % 2);
  const result = (run, size = length) => {
    const out = space.f64(20);
    run(out);
    return [...out.subarray(0, size)];
  };
  const total = (counts) => range(length, (i) => (counts(i) ? a[i] : 0)).reduce((sum, value) => sum + value);

  const gaps = array(Float64Array, (i) => (i === 1 ? NaN : a[i]));
  const standardized = result((out) => standardize(space, out, 0, gaps, 0, { centre: 1, halfScale: 2 }, length));
  expect(standardized).toEqual(range(length, (i) => (i === 1 ? 0 : (a[i] - 1) / 4)));
  const logs = array(Float64Array, (i) => (i === 1 ? -Infinity : a[i]));
  const finite = [...logs.subarray(0, length)].filter(Number.isFinite);
  expect(result((out) => extremes(space, out, logs, length), 2)).toEqual([Math.min(...finite), Math.max(...finite)]);
  expect(result((out) => addLookups(space, out, a, 4, codes, length))).toEqual(range(length, (i) => a[4 + codes[i]]));
  expect(result((out) => addByCode(space, out, 1, codes, a, length), 4)).toEqual(
    range(4, (k) => total((i) => codes[i] === k - 1)),
  );
  const table = result((out) => addByCodes(space, out, 0, 3, lineCodes, codes, a, length), 6);
  expect(table).toEqual(range(6, (k) => total((i) => 3 * lineCodes[i] + codes[i] === k)));
  const weighed = result((out) => weighLines(space, out, { values: a, lines: 2, stride: 10 }, a, length), 10 + length);
  expect(weighed.slice(10)).toEqual(range(length, (i) => a[10 + i] * a[i]));
});
