import { expect, test } from "vitest";
import { momentsOf } from "../../../shared/classifier/moments.ts";
import { Picker } from "../../../shared/kernels/picker.ts";
import { inWorkspace } from "../../../shared/kernels/workspace.ts";
import { seededRandom } from "../../../shared/random.ts";

const sum = (values) => values.reduce((total, value) => total + value, 0);

test("over all that may be owed, each item is picked as often as its chance says", () => {
  const chances = [0.3, 0, 5, 0.05, 0.9, 1, 0.45];
  inWorkspace(1000, (space) => {
    const sizes = space.f64(2 * chances.length);
    for (const [i, chance] of chances.entries()) sizes[2 * i] = chance / 4;
    const picker = new Picker(space, chances.length);
    const times = chances.map(() => 0);
    for (let start = 0.5; start < 100; start++) {
      const count = picker.pick(sizes.byteOffset, 2, chances.length, 4, start / 100);
      for (const item of picker.picks.subarray(0, count)) times[item]++;
      expect(count + picker.owed[count]).toBeCloseTo(start / 100 + 3.7, 12);
    }
    expect(times).toEqual([30, 0, 100, 5, 90, 100, 45]);
  });
});

test.each([1, 2, 3, 2047, 2048, 2049, 5001])("the moments of %i values agree with plain sums", (length) => {
  const random = seededRandom(length);
  const weights = Float64Array.from({ length }, () => 0.5 + random());
  for (const gaps of [0, 0.2]) {
    const values = weights.map((_, i) => (i > 0 && random() < gaps ? NaN : 1e6 + random()));
    const rows = [...values.keys()].filter((i) => !Number.isNaN(values[i]));
    const weight = sum(rows.map((i) => weights[i]));
    const mean = 1e6 + sum(rows.map((i) => weights[i] * (values[i] - 1e6))) / weight;
    expect(momentsOf(values, weights)).toEqual({
      weight: expect.closeTo(weight, 9),
      mean: expect.closeTo(mean, 8),
      deviation: expect.closeTo(Math.sqrt(sum(rows.map((i) => weights[i] * (values[i] - mean) ** 2)) / weight), 9),
      missing: rows.length < length,
    });
  }
});
