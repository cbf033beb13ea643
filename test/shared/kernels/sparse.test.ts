import fc from "fast-check";
import { expect, test } from "vitest";
import { Workspace } from "../../../shared/kernels/workspace.ts";
import { seededRandom } from "../../../shared/random.ts";

const space = new Workspace();
const { kernels } = space;
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** `check` gets a width, a maker of random f32 arrays, and the random numbers themselves. */
function forAllWidths(check) {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 40 }), fc.integer(), (groups, seed) => {
      space.reset(100_000);
      const random = seededRandom(seed);
      const floats = (length, make = () => 2 * random() - 1) => {
        const values = space.array(Float32Array, length);
        values.set(Array.from({ length }, make));
        return values;
      };
      check(4 * groups, floats, random);
    }),
    { seed: 1, numRuns: 300 },
  );
}

test("gathering and scattering lines agree with naive loops, at every count", () => {
  forAllWidths((width, floats, random) => {
    const count = Math.floor(14 * random());
    const [matrix, values, out, change] = [
      floats(9 * width),
      floats(count),
      floats(width),
      floats(width).fill(0, 4, 9),
    ];
    const indexes = space.array(Int32Array, count);
    indexes.set(Array.from(indexes, () => Math.floor(9 * random())));
    const row = [indexes.byteOffset, values.byteOffset, count];
    const gathered = out.map((_, k) => sum(values.map((value, j) => value * matrix[indexes[j] * width + k])));
    kernels.gatherLines(out.byteOffset, matrix.byteOffset, width, ...row);
    expect(Math.max(...out.map((value, k) => Math.abs(value - gathered[k])))).toBeLessThan(1e-5);

    const amountOf = (line) => sum(values.filter((_, j) => indexes[j] === line));
    const scattered = matrix.map((value, i) => value + 2 * amountOf(Math.floor(i / width)) * change[i % width]);
    kernels.scatterLines(matrix.byteOffset, width, ...row, change.byteOffset, 2);
    expect(Math.max(...matrix.map((value, i) => Math.abs(value - scattered[i])))).toBeLessThan(1e-5);
  });
});

test("a row's step solves log q + a q = scores + a old + c, from any guess", () => {
  forAllWidths((width, floats, random) => {
    const a = 10 ** (8 * random() - 4);
    const spread = 30 * random();
    const scores = floats(width, () => spread * random());
    const old = floats(width, () => random() ** 30);
    old.set(old.map((value) => value / sum(old)));
    const targets = Array.from(scores, (score, k) => score + a * old[k]);
    const [q, logs] = [floats(width), floats(2 * width)];
    const guess = -40 * random();
    kernels.solveRow(q.byteOffset, scores.byteOffset, old.byteOffset, logs.byteOffset, width, a, Math.log(a), guess);
    const constants = targets.map((target, k) => Math.log(q[k]) + a * q[k] - target).filter((_, k) => q[k] > 1e-10);
    expect(sum(q)).toBeCloseTo(1, 4);
    // In units of log q, which moves 1 + a q times less than the equation's sides do.
    const present = q.filter((value) => value > 1e-10);
    const c = constants[present.indexOf(Math.min(...present))];
    const slack = (k) => 0.006 * (2 + a * present[k] + a * Math.min(...present));
    expect(constants.every((constant, k) => Math.abs(constant - c) < slack(k))).toBe(true);
  });
});
