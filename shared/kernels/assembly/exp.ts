function step(sum: v128, x: v128, coefficient: f64): v128 {
  return f64x2.add(f64x2.mul(sum, x), f64x2.splat(coefficient));
}

/** e^x = 2^k e^r with |r| <= ln(2) / 2, and e^r by its series to r^13, in two chains that run side by side. */
export function expLanes(x: v128): v128 {
  // Adding 1.5 * 2^52 rounds to a whole number and leaves it in the low bits.
  const rounder = f64x2.splat(6755399441055744);
  const shifted = f64x2.add(f64x2.mul(x, f64x2.splat(Math.LOG2E)), rounder);
  const k = f64x2.sub(shifted, rounder);
  // ln 2 in two parts, the first short enough that k times it is exact.
  const rough = f64x2.sub(x, f64x2.mul(k, f64x2.splat(0.6931471803691238)));
  const r = f64x2.sub(rough, f64x2.mul(k, f64x2.splat(1.9082149292705877e-10)));
  const square = f64x2.mul(r, r);
  let even = step(f64x2.splat(1.0 / 479001600), square, 1.0 / 3628800);
  let odd = step(f64x2.splat(1.0 / 6227020800), square, 1.0 / 39916800);
  even = step(step(step(step(even, square, 1.0 / 40320), square, 1.0 / 720), square, 1.0 / 24), square, 0.5);
  odd = step(step(step(step(odd, square, 1.0 / 362880), square, 1.0 / 5040), square, 1.0 / 120), square, 1.0 / 6);
  const tail = f64x2.mul(square, f64x2.add(even, f64x2.mul(r, odd)));
  const series = f64x2.add(f64x2.splat(1), f64x2.add(r, tail));
  const result = i64x2.add(series, i64x2.shl(shifted, 52));
  return v128.and(result, f64x2.gt(x, f64x2.splat(-708)));
}

/**
 * log(1 + x) for finite x >= 0. With 1 + x = 2^k m and m within a factor √2 of 1, log m = 2 atanh(s) for
 * s = (m - 1) / (m + 1), by its series to s^19.
 */
export function log1pLanes(x: v128): v128 {
  const one = f64x2.splat(1);
  const sum = f64x2.add(one, x);
  const k = i64x2.shr_u(i64x2.sub(sum, f64x2.splat(Math.SQRT1_2)), 52);
  const m = i64x2.sub(sum, i64x2.shl(k, 52));
  // Where k is 0, m - 1 is x itself, with all its digits.
  const excess = v128.bitselect(x, f64x2.sub(m, one), i64x2.eq(k, i64x2.splat(0)));
  const s = f64x2.div(excess, f64x2.add(m, one));
  const square = f64x2.mul(s, s);
  const fourth = f64x2.mul(square, square);
  let even = step(step(f64x2.splat(2.0 / 17), fourth, 2.0 / 13), fourth, 2.0 / 9);
  let odd = step(step(f64x2.splat(2.0 / 19), fourth, 2.0 / 15), fourth, 2.0 / 11);
  even = step(step(even, fourth, 2.0 / 5), fourth, 2);
  odd = step(step(odd, fourth, 2.0 / 7), fourth, 2.0 / 3);
  // A whole number in the low bits of 2^52 reads as 2^52 plus that number.
  const power = f64x2.splat(4503599627370496);
  const whole = f64x2.mul(f64x2.sub(v128.or(k, power), power), f64x2.splat(Math.LN2));
  return f64x2.add(whole, f64x2.mul(s, f64x2.add(even, f64x2.mul(square, odd))));
}

/** out = exp(a - shift), for a - shift <= 709. Results below the smallest normal double are 0. */
export function expShifted(out: usize, a: usize, shift: f64, length: i32): void {
  const shifts = f64x2.splat(shift);
  const end = (<usize>(length & ~1)) << 3;
  for (let offset: usize = 0; offset < end; offset += 16) {
    v128.store(out + offset, expLanes(f64x2.sub(v128.load(a + offset), shifts)));
  }
  if (length & 1) v128.store64_lane(out + end, expLanes(f64x2.sub(v128.load64_splat(a + end), shifts)), 0);
}
