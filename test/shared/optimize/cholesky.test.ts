import { expect, test } from "vitest";
import { Workspace } from "../../../shared/kernels/workspace.ts";
import { allocateCholesky, factorize, factorizeNegated, solveFactored } from "../../../shared/optimize/cholesky.ts";
import { seededRandom } from "../../../shared/random.ts";

const range = (length) => [...Array(length).keys()];

/** A Gram matrix of this rank, with variables in unlike scales, and a vector in its range. */
function problem(size, rank) {
  const random = seededRandom(size);
  const lines = range(size).map((v) => range(rank).map(() => (random() - 0.5) * 1000 ** (v % 3)));
  const matrix = lines.flatMap((a) => lines.map((b) => a.reduce((sum, value, i) => sum + value * b[i], 0)));
  const times = (x) => range(size).map((i) => range(size).reduce((sum, j) => sum + matrix[i * size + j] * x[j], 0));
  const right = times(range(size).map((v) => 1000 ** -(v % 3)));
  const space = new Workspace();
  space.reset(1e6);
  const cholesky = allocateCholesky(space, size);
  const expectSolved = () => {
    const x = Float64Array.from(right);
    solveFactored(space, cholesky, x);
    for (const [v, value] of times(x).entries()) expect((value - right[v]) / 1000 ** (v % 3)).toBeCloseTo(0, 8);
  };
  return { matrix: Float64Array.from(matrix), space, cholesky, expectSolved };
}

const SHAPES = [
  [1, 3],
  [2, 1],
  [7, 20],
  [8, 20],
  [9, 4],
  [27, 60],
  [27, 13],
];

test.each(SHAPES)("pivoting finds the rank of %i variables from %i observations, and solves", (size, rank) => {
  const { matrix, space, cholesky, expectSolved } = problem(size, rank);
  factorize(space, cholesky, matrix, 1e-12);
  expect(cholesky.rank).toBe(Math.min(size, rank));
  expectSolved();
});

test.each(SHAPES)("factoring in place solves for %i variables from %i observations", (size, rank) => {
  const { matrix, space, cholesky, expectSolved } = problem(size, rank);
  cholesky.factor.set(matrix.map((value) => -value));
  factorizeNegated(space, cholesky, 1e-12);
  expectSolved();
});
