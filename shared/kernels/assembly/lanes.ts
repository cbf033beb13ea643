/** The address of an f64. */
export function at(pointer: usize, index: i32): usize {
  return pointer + ((<usize>index) << 3);
}

export function total(lanes: v128): f64 {
  return f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1);
}

/** Sixteen bytes of zeros, and then sixteen of ones. */
const LAST_BYTES = memory.data<i64>([0, 0, -1, -1]);

/** A mask of the last `count` bytes, for a count up to 16. */
export function lastBytes(count: i32): v128 {
  return v128.load(LAST_BYTES + count);
}
