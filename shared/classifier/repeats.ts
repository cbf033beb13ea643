// Rows with the same features are either copies of one observation, or observations that agree because their columns
// can take few values. Copies must stay on one side of a split. Rows that merely agree must not, or a held-out level
// would never have been seen.
import { mix } from "../random.ts";
import { copyRows, emptyBlock } from "./block.ts";
import type { Block, Shape } from "./learner.ts";

/** About how many rows a table of counts is spread over. */
export const SPREAD_ROWS = 10_000;

/** A hash of each row's features. */
export function patternsOf({ rows, numbers, levels, texts }: Block): Int32Array {
  const hashes = new Int32Array(rows);
  const words = new Int32Array(numbers.buffer, numbers.byteOffset, 2 * numbers.length);
  for (let start = 0; start < numbers.length; start += rows) {
    for (let i = 0; i < rows; i++)
      hashes[i] = mix(mix(hashes[i] + words[2 * (start + i)]) + words[2 * (start + i) + 1]);
  }
  for (let start = 0; start < levels.length; start += rows) {
    for (let i = 0; i < rows; i++) hashes[i] = mix(hashes[i] + levels[start + i] + 1);
  }
  for (const column of texts) {
    for (let i = 0; i < rows; i++) hashes[i] = hashText(column[i].trim().toLowerCase(), hashes[i]);
  }
  return hashes;
}

export function hashText(text: string, seed: number): number {
  let hash = seed + 1;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193) ^ (hash >>> 15);
  return mix(hash);
}

/** True where the columns allow fewer patterns than there are rows, or one category all but fixes the pattern. */
export function repeatsByChance(block: Block, patterns: Int32Array, shape: Shape): boolean {
  if (shape.textCount > 0) return false;
  const different = new Set(patterns).size;
  if (different > 0.75 * block.rows) return false;
  if (shape.levelCounts.some((levels) => different <= 2 * levels && levels > 1) && shape.numberCount === 0) return true;
  let possible = shape.levelCounts.reduce((product, levels) => product * levels, 1);
  for (let start = 0; start < block.numbers.length && possible <= block.rows; start += block.rows) {
    possible *= new Set(block.numbers.subarray(start, start + block.rows)).size;
  }
  return possible <= Math.max(block.rows, 2 * different);
}

/**
 * In a table of counts, one row stands for all observations of a pattern and a class, and holding it out would hide
 * them all. Such a table is returned with each row in pieces, and any other as it is.
 */
export function spreadCounts(block: Block, patterns: Int32Array, shape: Shape): Block {
  const { rows, labels, weights } = block;
  if (new Set(patterns.map((pattern, i) => mix(pattern + labels[i]))).size < rows) return block;
  const piece = Math.max(1, weights.reduce((sum, weight) => sum + weight, 0) / SPREAD_ROWS);
  const pieces = Array.from(weights, (weight) => Math.max(1, Math.round(weight / piece)));
  const sources = pieces.flatMap((count, row) => new Array<number>(count).fill(row));
  const spread = emptyBlock(sources.length, shape);
  copyRows(block, sources, spread, 0);
  for (const [i, row] of sources.entries()) spread.weights[i] /= pieces[row];
  return spread;
}
