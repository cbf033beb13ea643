/** The address of an f64. */
export function at(pointer: usize, index: i32): usize {
  return pointer + ((<usize>index) << 3);
}

export function total(lanes: v128): f64 {
  return f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1);
}

export function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b));
}
