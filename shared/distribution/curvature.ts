// The Hessian of the dual: the weighted products of the features, added up in `rows.second`.
import { addProducts, dot } from "../kernels/dense.ts";
import { addByCodes, weighLines } from "../kernels/tilt.ts";
import { toFeatureSums } from "./conditional-shares.ts";
import type { Problem } from "./problem.ts";
import type { Rows } from "./rows.ts";
import { addToLevels, lineOf, type Tile } from "./tiles.ts";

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
  if (groups.length === 0) return;
  for (let j = 0; j < lines; j++) addToLevels(space, second, j * size, tile, lineOf(spareLines, rows.stride, j));
  if (problem.bounds) addToLevels(space, second, size * size, tile, weights);
  for (let g = 0; g + 1 < groups.length; g++) {
    addByCodes(space, second, size, codes[g], groups.length - g - 1, tile.codeStride, weights, length);
  }
}

/** The symmetric matrix of what `addMatrix` added, over `mass`. */
function finishMatrix({ first, second }: Rows, problem: Problem, mass: number): Float64Array {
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
export function addDiagonal(rows: Rows, tile: Tile, weights: Float64Array): void {
  const { space, second, spareLines } = rows;
  weighLines(space, spareLines, tile, weights, tile.length);
  for (let j = 0; j < tile.lines; j++) {
    second[j] += dot(space, lineOf(spareLines, rows.stride, j), lineOf(tile.values, rows.stride, j), tile.length);
  }
  addToLevels(space, second, 0, tile, weights);
}

export function hessianOf(rows: Rows, problem: Problem, means: Float64Array, mass: number): Float64Array {
  const size = means.length;
  const hessian = finishMatrix(rows, problem, mass);
  for (let i = 0; i < size; i++) {
    if (!problem.bounds) for (let j = 0; j < size; j++) hessian[i * size + j] -= means[i] * means[j];
    hessian[i * size + i] = Math.max(0, hessian[i * size + i]) + problem.ridge[i];
  }
  return hessian;
}

export function diagonalOf({ second }: Rows, { ridge }: Problem, mass: number): Float64Array {
  return ridge.map((value, j) => value + second[j] / mass);
}

/** A sample of this many cells for each line gives a Hessian that is right to about a tenth. */
const SAMPLE_PER_LINE = 200;
const MOST_TILES_PER_SAMPLE = 8;

/** A rough Hessian reads one tile in so many. Rare levels, conditions and bounds would be missed, so they read all. */
export function tilesPerSample({ sample }: Rows, { lines, groups, bounds, within }: Problem): number {
  const every = Math.min(Math.floor(sample.cells / (SAMPLE_PER_LINE * lines.length)), MOST_TILES_PER_SAMPLE);
  return every < 2 || groups.length > 0 || bounds || within.some((line) => line >= 0) ? 1 : every;
}

/** The sample's own sums of the features and of the weights, after the matrix. */
export function addSampleSums(rows: Rows, tile: Tile): void {
  const sums = rows.second.subarray(tile.lines ** 2);
  rows.addFeatures(tile, tile.weights, sums);
  sums[tile.lines] += dot(rows.space, tile.weights, rows.ones, tile.length);
}

export function sampledHessian(rows: Rows, problem: Problem): Float64Array {
  const size = problem.lines.length;
  const mass = rows.second[size * size + size] || 1;
  const means = rows.second.slice(size * size, size * size + size).map((sum) => sum / mass);
  return hessianOf(rows, problem, means, mass);
}
