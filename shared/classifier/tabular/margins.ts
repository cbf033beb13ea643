// A row has a margin vector (e[label] - e[k]) ⊗ x for each other class k: its product with the weights is by how much
// the label outscores k. The line of class 0 is left out, since its weights can be taken as 0.
import { leadingScores } from "../../optimize/linear-programme.ts";
import type { Host } from "../../work/host.ts";
import type { Task } from "../../work/task.ts";
import { NO_FOLD } from "../learner.ts";
import type { Design } from "./design.ts";
import type { Rows } from "./loss.ts";
import type { Tile } from "./tile.ts";

/** Each feature's sum over the rows of each class, at `class * width + feature`. Weights do not matter here. */
export function sumByClass({ design, blocks }: Rows, host: Host): Task<{ sums: Float64Array; leastWeight: number }> {
  const { classCount, width } = design;
  const start = () => ({ sums: new Float64Array(classCount * width), leastWeight: Infinity });
  return host.fold(blocks.length, start, function* (state, index) {
    const { rows, labels, weights, numbers, levels } = yield* host.load(blocks[index]);
    for (let i = 0; i < rows; i++) {
      const line = labels[i] * width;
      state.leastWeight = Math.min(state.leastWeight, weights[i]);
      state.sums[line]++;
      for (let at = i, feature = 1; at < numbers.length; at += rows) state.sums[line + feature++] += numbers[at];
      for (let at = i; at < levels.length; at += rows) state.sums[line + 1 + levels[at]]++;
    }
    yield* host.spend(3 * (numbers.length + levels.length));
  });
}

/** It is a non-negative combination of the margin vectors exactly where no direction separates (Stiemke, 1915). */
export function negativeSumOfMargins(design: Design, sums: Float64Array): Float64Array {
  const { classCount, width } = design;
  const overall = new Float64Array(width);
  for (let at = 0; at < sums.length; at++) overall[at % width] += sums[at];
  return withoutFirstLevels(
    design,
    sums.slice(width).map((sum, at) => overall[at % width] - classCount * sum),
  );
}

/** One pass: some margin vectors whose product with the direction exceeds `least`, the largest among them. */
export function bestMargins(rows: Rows, direction: Float64Array, least: number, host: Host): Task<Float64Array[]> {
  const { design, blocks, tiles } = rows;
  const wanted = 2 * direction.length;
  const start = (): Float64Array[] => [];
  return host.fold(blocks.length, start, function* (found, index) {
    const seen: Tile[] = [];
    tiles.point.fill(0).set(direction, tiles.point.length - direction.length);
    const gains = new Float64Array(tiles.capacity);
    const rivals = new Int32Array(tiles.capacity);
    yield* tiles.visit(blocks[index], NO_FOLD, host, (tile) => {
      const { values, stride } = tiles.scores;
      seen.push(tile);
      tiles.score(tile);
      for (let i = 0; i < tile.rows; i++) {
        let lowest = 0;
        for (let k = 1; k < design.classCount; k++) {
          if (values[k * stride + i] < values[lowest * stride + i]) lowest = k;
        }
        gains[tile.first + i] = values[tile.labels[i] * stride + i] - values[lowest * stride + i] - least;
        rivals[tile.first + i] = lowest;
      }
    });
    for (const row of leadingScores(gains, Math.ceil(wanted / blocks.length))) {
      found.push(marginVector(design, seen[Math.floor(row / tiles.stride)], row % tiles.stride, rivals[row]));
    }
  });
}

function marginVector(design: Design, tile: Tile, i: number, other: number): Float64Array {
  const { classCount, width } = design;
  const { values, lines, stride } = tile.dense;
  const margin = new Float64Array((classCount - 1) * width);
  for (const [k, sign] of [
    [tile.labels[i], 1],
    [other, -1],
  ]) {
    if (k === 0) continue;
    for (let j = 0; j < lines; j++) margin[(k - 1) * width + j] = sign * values[j * stride + i];
    for (let at = i; at < tile.levels.length; at += stride) margin[(k - 1) * width + 1 + tile.levels[at]] = sign;
  }
  return withoutFirstLevels(design, margin);
}

/** The intercept can stand in for one level of each category. Left in, that level would only gather rounding. */
function withoutFirstLevels({ dense, width, levelCounts }: Design, vector: Float64Array): Float64Array {
  let feature = dense;
  for (const levels of levelCounts) {
    for (let at = feature; at < vector.length; at += width) vector[at] = 0;
    feature += levels;
  }
  return vector;
}
