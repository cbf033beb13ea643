const STEPS = 256;

/** 2^(j / 256) for each j, less the bits that shifting j into the exponent's place will add. */
const POWERS = memory.data(8 * STEPS, 8);
for (let j = 0; j < STEPS; j++) {
  store<i64>(POWERS + 8 * j, reinterpret<i64>(Math.exp((<f64>j * Math.LN2) / STEPS)) - ((<i64>j) << 44));
}

// Constants lie in memory, from where one instruction fetches each; V8 spends three on a vector written in the code.
/** Adding 1.5 * 2^52 rounds to a whole number and leaves it in the low bits. */
const ROUNDER = memory.data<f64>([6755399441055744]);
const STEPS_PER_UNIT = memory.data<f64>([STEPS * Math.LOG2E]);
/** ln(2) / 256 in two parts, the first short enough that its multiples are exact. */
const STEP = memory.data<f64>([0.6931471803691238 / STEPS, 1.9082149292705877e-10 / STEPS]);
const SERIES = memory.data<f64>([1.0 / 2, 1.0 / 6, 1.0 / 24]);
const UNDERFLOW = memory.data<f64>([-708]);

function constant(values: usize, index: i32): v128 {
  return v128.load64_splat(values + 8 * index);
}

function powerAt(steps: i32): usize {
  return POWERS + ((steps & (STEPS - 1)) << 3);
}

/** e^x = 2^(k / 256) e^r with |r| <= ln(2) / 512: the first factor from a table, the second by its series to r^4. */
export function expLanes(x: v128): v128 {
  const bits = f64x2.add(f64x2.mul(x, constant(STEPS_PER_UNIT, 0)), constant(ROUNDER, 0));
  const k = f64x2.sub(bits, constant(ROUNDER, 0));
  const r = f64x2.sub(f64x2.sub(x, f64x2.mul(k, constant(STEP, 0))), f64x2.mul(k, constant(STEP, 1)));
  const firstPower = v128.load64_zero(powerAt(i32x4.extract_lane(bits, 0)));
  const power = i64x2.add(v128.load64_lane(powerAt(i32x4.extract_lane(bits, 2)), firstPower, 1), i64x2.shl(bits, 44));
  const square = f64x2.mul(r, r);
  const low = f64x2.add(constant(SERIES, 0), f64x2.mul(r, constant(SERIES, 1)));
  const excess = f64x2.add(r, f64x2.mul(square, f64x2.add(low, f64x2.mul(square, constant(SERIES, 2)))));
  return v128.and(f64x2.add(power, f64x2.mul(power, excess)), f64x2.gt(x, constant(UNDERFLOW, 0)));
}

const ONE = memory.data<f64>([1]);
const ROOT_OF_HALF = memory.data<f64>([Math.SQRT1_2]);
const LOG_OF_TWO = memory.data<f64>([Math.LN2]);
/** A whole number in the low bits of 2^52 reads as 2^52 plus that number. */
const CARRIER = memory.data<f64>([4503599627370496]);
/** The series of 2 atanh(s) / s in s², by its even and its odd terms. */
const EVEN_TERMS = memory.data<f64>([2, 2.0 / 5, 2.0 / 9, 2.0 / 13, 2.0 / 17]);
const ODD_TERMS = memory.data<f64>([2.0 / 3, 2.0 / 7, 2.0 / 11, 2.0 / 15, 2.0 / 19]);

function quartic(coefficients: usize, x: v128): v128 {
  let sum = f64x2.add(f64x2.mul(constant(coefficients, 4), x), constant(coefficients, 3));
  sum = f64x2.add(f64x2.mul(sum, x), constant(coefficients, 2));
  sum = f64x2.add(f64x2.mul(sum, x), constant(coefficients, 1));
  return f64x2.add(f64x2.mul(sum, x), constant(coefficients, 0));
}

/**
 * log(1 + x) for finite x >= 0. With 1 + x = 2^k m and m within a factor √2 of 1, log m = 2 atanh(s) for
 * s = (m - 1) / (m + 1), by its series to s^19.
 */
export function log1pLanes(x: v128): v128 {
  const one = constant(ONE, 0);
  const sum = f64x2.add(one, x);
  const k = i64x2.shr_u(i64x2.sub(sum, constant(ROOT_OF_HALF, 0)), 52);
  const m = i64x2.sub(sum, i64x2.shl(k, 52));
  // Where k is 0, m - 1 is x itself, with all its digits.
  const excess = v128.bitselect(x, f64x2.sub(m, one), i64x2.eq(k, i64x2.splat(0)));
  const s = f64x2.div(excess, f64x2.add(m, one));
  const square = f64x2.mul(s, s);
  const fourth = f64x2.mul(square, square);
  const series = f64x2.add(quartic(EVEN_TERMS, fourth), f64x2.mul(square, quartic(ODD_TERMS, fourth)));
  const whole = f64x2.sub(v128.or(k, constant(CARRIER, 0)), constant(CARRIER, 0));
  return f64x2.add(f64x2.mul(whole, constant(LOG_OF_TWO, 0)), f64x2.mul(s, series));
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
