// Twins are rows with the same features. Where their labels differ, each one's step undoes the other's, and the passes
// needed grow as 1 / l2. But giving twins the mean of their beliefs changes no weight, and settles them at once.
import { mix } from "../../random.ts";
import type { Block, Shape } from "../learner.ts";
import { KIND_MASK, lettersOf, SYMBOL } from "./letters.ts";
import { type DualRows, visitPlain } from "./rows.ts";
import type { SparseRows } from "./spelling.ts";

const END_OF_GROUP = -1;

/** The same for twins, whatever their case and spacing, and otherwise as good as random. */
export function likenessOf(shape: Shape, block: Block, row: number): number {
  let sum = 0;
  for (const texts of block.texts) {
    const text = texts[row];
    for (let at = 0; at < text.length; at++) {
      const letters = lettersOf(text.charCodeAt(at));
      for (let i = 0; i < letters.length; i++)
        if ((letters[i] & KIND_MASK) >= SYMBOL) sum = (sum + mix(letters[i])) | 0;
    }
  }
  visitPlain(shape, block, row, (feature, value) => {
    sum = (sum + mix(feature + value * 2 ** 20)) | 0;
  });
  return mix(sum);
}

/** Each group of twins, followed by END_OF_GROUP. Rows are matched by 53 bits of a hash that ignores order. */
export function findTwins({ starts, indexes, values }: SparseRows): Int32Array {
  const bits = new Int32Array(values.buffer, values.byteOffset, values.length);
  const groups = new Map<number, number[]>();
  for (let row = 0; row + 1 < starts.length; row++) {
    let [high, low] = [0, 0];
    for (let entry = starts[row]; entry < starts[row + 1]; entry++) {
      const hash = mix(mix(indexes[entry] + 1) + bits[entry]);
      high = (high + hash) | 0;
      low = (low + mix(hash + indexes[entry])) | 0;
    }
    const key = high * 2 ** 21 + (low >>> 11);
    if (!groups.get(key)?.push(row)) groups.set(key, [row]);
  }
  return Int32Array.from([...groups.values()].flatMap((group) => (group.length > 1 ? [...group, END_OF_GROUP] : [])));
}

export function poolTwins(rows: DualRows, width: number, isHeldOut: (row: number) => boolean): void {
  const { twins, beliefs, weights } = rows;
  const sums = new Float64Array(width);
  for (let first = 0, end = 0; first < twins.length; first = ++end) {
    let total = 0;
    sums.fill(0);
    for (; twins[end] !== END_OF_GROUP; end++) {
      const row = twins[end];
      if (isHeldOut(row)) continue;
      total += weights[row];
      for (let k = 0; k < width; k++) sums[k] += weights[row] * beliefs[row * width + k];
    }
    for (let member = first; member < end; member++) {
      const row = twins[member];
      if (!isHeldOut(row)) for (let k = 0; k < width; k++) beliefs[row * width + k] = sums[k] / total;
    }
  }
}
