// How the kernels find a field's cells. `text` holds rows of `width` cells, with one byte between each two. `starts`
// has the place of each cell in `size` bytes, 2 or 4, from the field's first cell on.

export function cellStart(place: usize, size: i32): usize {
  return load<u32>(place) & (u32(-1) >> (32 - 8 * size));
}

/** Sixteen bytes of zeros, and then sixteen of ones. */
const LAST_BYTES = memory.data<i64>([0, 0, -1, -1]);

/** A mask of the last `count` bytes, for a count up to 16. */
export function lastBytes(count: i32): v128 {
  return v128.load(LAST_BYTES + count);
}
