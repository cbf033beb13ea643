// The Hessian of the dual: the weighted products of the features, added up in `rows.second`.
import { addProducts, dot } from "../kernels/dense.ts";
import { addByCode, addByCodes, weighLines } from "../kernels/tilt.ts";
import type { Problem } from "./problem.ts";
import { toFeatureSums } from "./relative.ts";
import type { Rows, Tile } from "./rows.ts";

/** Lines with lines go below the diagonal, and the rest above it. A level's own square goes in line `size`. */
export function addMatrix(rows: Rows, problem: Problem, tile: Tile, weights: Float64Array): void {
  const { space, second, spareLines } = rows;
  const { groups } = problem;
  const { lines, stride, length, codes } = tile;
  const size = problem.lower.length;
  weighLines(space, spareLines, tile, weights, length);
  addProducts(
    space,
    { values: second, lines, stride: size },
    { values: spareLines, lines, stride },
    tile,
    length,
    true,
  );
  for (let j = 0; j < lines && groups.length > 0; j++) {
    const weighted = rows.line(spareLines, j);
    for (let g = 0; g < groups.length; g++)
      addByCode(space, second, j * size + groups[g].start, codes[g], weighted, length);
  }
  for (let g = 0; g < groups.length; g++) {
    const corner = groups[g].start * size;
    if (problem.bounds) addByCode(space, second, size * size + groups[g].start, codes[g], weights, length);
    for (let h = g + 1; h < groups.length; h++) {
      addByCodes(space, second, corner + groups[h].start, size, codes[g], codes[h], weights, length);
    }
  }
}

/** The symmetric matrix of what `addMatrix` added, over `mass`. */
export function finishMatrix({ first, second }: Rows, problem: Problem, mass: number): Float64Array {
  const size = problem.lower.length;
  const lines = problem.lines.length;
  const matrix = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      matrix[i * size + j] = matrix[j * size + i] = (i < lines ? second[i * size + j] : second[j * size + i]) / mass;
    }
    // An indicator is its own square, so without bounds the first sums have it already.
    if (i >= lines) matrix[i * size + i] = (problem.bounds ? second[size * size + i] : first[i]) / mass;
  }
  if (problem.groups.some(({ shares }) => shares)) {
    for (let i = 0; i < size; i++) toFeatureSums(problem, matrix, i * size);
    for (let j = 0; j < size; j++) toFeatureSums(problem, matrix, j, size);
  }
  return matrix;
}

/** Only the diagonal, in the first line. For conditional shares it is that of the indicators, which is near enough. */
export function addDiagonal(rows: Rows, problem: Problem, tile: Tile, weights: Float64Array): void {
  const { space, second, spareLines } = rows;
  weighLines(space, spareLines, tile, weights, tile.length);
  for (let j = 0; j < tile.lines; j++) {
    second[j] += dot(space, rows.line(spareLines, j), rows.line(tile.values, j), tile.length);
  }
  problem.groups.forEach(({ start }, g) => {
    addByCode(space, second, start, tile.codes[g], weights, tile.length);
  });
}
