// Sparse rows against an f32 matrix. A row is `count` indexes with their values. The matrix has one line for each
// index, of `width` values; the width is a multiple of 4.

function addProduct(sum: v128, factor: v128, pointer: usize): v128 {
  return f32x4.add(sum, f32x4.mul(factor, v128.load(pointer)));
}

function lineOf(matrix: usize, indexes: usize, offset: usize, width: i32): usize {
  return matrix + ((<usize>(load<i32>(indexes + offset) * width)) << 2);
}

/** Replaces each index of a row by its own sparse row, which runs from starts[index]. Returns the new count. */
export function expandRow(
  outIndexes: usize,
  outValues: usize,
  indexes: usize,
  values: usize,
  count: i32,
  starts: usize,
  partIndexes: usize,
  partValues: usize,
): i32 {
  let out: usize = 0;
  for (let offset: usize = 0; offset < (<usize>count) << 2; offset += 4) {
    const start = starts + (load<usize>(indexes + offset) << 2);
    const value = load<f32>(values + offset);
    for (let part = load<usize>(start) << 2, end = load<usize>(start, 4) << 2; part < end; part += 4, out += 4) {
      store<i32>(outIndexes + out, load<i32>(partIndexes + part));
      store<f32>(outValues + out, value * load<f32>(partValues + part));
    }
  }
  return <i32>(out >> 2);
}

/** out = sum_j values[j] * matrix[indexes[j]]. Four lines at a time, so that their waits for memory overlap. */
export function gatherLines(out: usize, matrix: usize, width: i32, indexes: usize, values: usize, count: i32): void {
  const end = (<usize>count) << 2;
  const bytes = (<usize>width) << 2;
  for (let done: usize = 0; done < bytes; done += 16) v128.store(out + done, f32x4.splat(0));
  let offset: usize = 0;
  for (; offset + 16 <= end; offset += 16) {
    const line0 = lineOf(matrix, indexes, offset, width);
    const line1 = lineOf(matrix, indexes, offset + 4, width);
    const line2 = lineOf(matrix, indexes, offset + 8, width);
    const line3 = lineOf(matrix, indexes, offset + 12, width);
    const factor0 = v128.load32_splat(values + offset);
    const factor1 = v128.load32_splat(values + offset, 4);
    const factor2 = v128.load32_splat(values + offset, 8);
    const factor3 = v128.load32_splat(values + offset, 12);
    for (let done: usize = 0; done < bytes; done += 16) {
      const first = addProduct(f32x4.mul(factor0, v128.load(line0 + done)), factor1, line1 + done);
      const second = addProduct(f32x4.mul(factor2, v128.load(line2 + done)), factor3, line3 + done);
      v128.store(out + done, f32x4.add(v128.load(out + done), f32x4.add(first, second)));
    }
  }
  for (; offset < end; offset += 4) {
    const line = lineOf(matrix, indexes, offset, width);
    const factor = v128.load32_splat(values + offset);
    for (let done: usize = 0; done < bytes; done += 16) {
      v128.store(out + done, addProduct(v128.load(out + done), factor, line + done));
    }
  }
}

/** matrix[indexes[j]] += factor * values[j] * change. Four values of `change` that are all 0 cost nothing. */
export function scatterLines(
  matrix: usize,
  width: i32,
  indexes: usize,
  values: usize,
  count: i32,
  change: usize,
  factor: f32,
): void {
  for (let done: usize = 0; done < (<usize>width) << 2; done += 16) {
    const lanes = f32x4.mul(v128.load(change + done), f32x4.splat(factor));
    if (!v128.any_true(f32x4.ne(lanes, f32x4.splat(0)))) continue;
    for (let offset: usize = 0; offset < (<usize>count) << 2; offset += 4) {
      const line = lineOf(matrix + done, indexes, offset, width);
      v128.store(line, f32x4.add(v128.load(line), f32x4.mul(lanes, v128.load32_splat(values + offset))));
    }
  }
}

/** out += factor * round(line * precision), leaving out the values that are smaller than `least`. */
export function addRounded(out: usize, line: usize, width: i32, precision: f32, least: f32, factor: f32): void {
  for (let done: usize = 0; done < (<usize>width) << 2; done += 16) {
    const lanes = v128.load(line + done);
    const rounded = f32x4.nearest(f32x4.mul(lanes, f32x4.splat(precision)));
    const kept = v128.and(rounded, f32x4.ge(f32x4.abs(lanes), f32x4.splat(least)));
    v128.store(out + done, f32x4.add(v128.load(out + done), f32x4.mul(kept, f32x4.splat(factor))));
  }
}
