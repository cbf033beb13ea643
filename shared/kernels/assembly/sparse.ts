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

/** out = sum_j values[j] * matrix[indexes[j]], twenty values at a time while they last. */
export function gatherLines(out: usize, matrix: usize, width: i32, indexes: usize, values: usize, count: i32): void {
  const end = (<usize>count) << 2;
  const bytes = (<usize>width) << 2;
  let done: usize = 0;
  for (; done + 80 <= bytes; done += 80) {
    let sum0 = f32x4.splat(0);
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    let sum4 = sum0;
    for (let offset: usize = 0; offset < end; offset += 4) {
      const line = lineOf(matrix + done, indexes, offset, width);
      const factor = v128.load32_splat(values + offset);
      sum0 = addProduct(sum0, factor, line);
      sum1 = addProduct(sum1, factor, line + 16);
      sum2 = addProduct(sum2, factor, line + 32);
      sum3 = addProduct(sum3, factor, line + 48);
      sum4 = addProduct(sum4, factor, line + 64);
    }
    v128.store(out + done, sum0);
    v128.store(out + done, sum1, 16);
    v128.store(out + done, sum2, 32);
    v128.store(out + done, sum3, 48);
    v128.store(out + done, sum4, 64);
  }
  for (; done < bytes; done += 16) {
    let sum = f32x4.splat(0);
    for (let offset: usize = 0; offset < end; offset += 4) {
      sum = addProduct(sum, v128.load32_splat(values + offset), lineOf(matrix + done, indexes, offset, width));
    }
    v128.store(out + done, sum);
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
