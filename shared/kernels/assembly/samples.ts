// Loops over the rows of a sample: drawing one, and its moments.
import { addProduct, at, total } from "./lanes";

/**
 * Systematic sampling. The chances `rate * sizes[i]`, each at most 1, add up from `owed`, and an item is picked where
 * the sum passes a whole number. It returns how many were. `fractions` has the sum's fraction before each, and last
 * what is owed at the end.
 */
export function pickSystematically(
  picks: usize,
  fractions: usize,
  sizes: usize,
  stride: i32,
  length: i32,
  rate: f64,
  owed: f64,
): i32 {
  const one = f64x2.splat(1);
  let count = 0;
  let sum = owed;
  let whole = 0.0;
  for (let i = 0; i < length; i++) {
    store<i32>(picks + 4 * count, i);
    store<f64>(at(fractions, count), sum - whole);
    sum += f64x2.extract_lane(f64x2.pmin(one, f64x2.splat(rate * load<f64>(at(sizes, i * stride)))), 0);
    count += i32(floor(sum) > whole);
    whole = floor(sum);
  }
  store<f64>(at(fractions, count), sum - whole);
  return count;
}

/** With d = (a - origin) * scale, adds the sums of 1, w, w d and w d² to `sums`, where d is not NaN. Works in pairs. */
export function addMoments(sums: usize, a: usize, weights: usize, origin: f64, scale: f64, length: i32): void {
  const origins = f64x2.splat(origin);
  const scales = f64x2.splat(scale);
  let present = i64x2.splat(0);
  let weight = present;
  let first = present;
  let second = present;
  for (let i = 0; i < length; i += 2) {
    const offset = f64x2.mul(f64x2.sub(v128.load(at(a, i)), origins), scales);
    const isPresent = f64x2.eq(offset, offset);
    const d = v128.and(offset, isPresent);
    const w = v128.and(v128.load(at(weights, i)), isPresent);
    present = i64x2.sub(present, isPresent);
    weight = f64x2.add(weight, w);
    first = addProduct(first, w, d);
    second = addProduct(second, f64x2.mul(w, d), d);
  }
  const count = f64(i64x2.extract_lane(present, 0) + i64x2.extract_lane(present, 1));
  v128.store(sums, f64x2.add(v128.load(sums), f64x2(count, total(weight))));
  v128.store(sums, f64x2.add(v128.load(sums, 16), f64x2(total(first), total(second))), 16);
}
