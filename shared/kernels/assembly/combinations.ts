// Sums of a matrix's lines, each times a factor.
import { addScaled } from "./dense";
import { addProduct, at } from "./lanes";

/** out += sum_j factors[j] * a[j] for four lines, over a multiple of four values. */
function addFourLines(out: usize, factors: usize, a: usize, stride: i32, length: i32): void {
  const f0 = v128.load64_splat(factors);
  const f1 = v128.load64_splat(factors, 8);
  const f2 = v128.load64_splat(factors, 16);
  const f3 = v128.load64_splat(factors, 24);
  const step = at(0, stride);
  for (let target = out, x0 = a, end = at(out, length); target < end; target += 32, x0 += 32) {
    const x1 = x0 + step;
    const x2 = x1 + step;
    const x3 = x2 + step;
    const low = addProduct(addProduct(v128.load(target), f0, v128.load(x0)), f1, v128.load(x1));
    const high = addProduct(addProduct(v128.load(target, 16), f0, v128.load(x0, 16)), f1, v128.load(x1, 16));
    v128.store(target, addProduct(addProduct(low, f2, v128.load(x2)), f3, v128.load(x3)));
    v128.store(target, addProduct(addProduct(high, f2, v128.load(x2, 16)), f3, v128.load(x3, 16)), 16);
  }
}

/** out += sum_j factors[j] * a[j]. It reads along the lines, which is the order that memory serves fastest. */
export function addCombination(out: usize, factors: usize, a: usize, lines: i32, stride: i32, length: i32): void {
  const blockedLines = lines & ~3;
  const blockedLength = length & ~3;
  for (let j = 0; j < blockedLines; j += 4) addFourLines(out, at(factors, j), at(a, j * stride), stride, blockedLength);
  for (let j = blockedLength === length ? blockedLines : 0; j < lines; j++) {
    const from = j < blockedLines ? blockedLength : 0;
    addScaled(at(out, from), at(a, j * stride + from), load<f64>(at(factors, j)), length - from);
  }
}

/** Four combinations of the same lines, for four values of each: eight sums that stay in registers. */
function combinationsBlock(out: usize, factors: usize, factorStride: i32, a: usize, lines: i32, stride: i32): void {
  const step = at(0, stride);
  const apart = at(0, factorStride);
  let s00 = f64x2.splat(0);
  let s01 = s00;
  let s10 = s00;
  let s11 = s00;
  let s20 = s00;
  let s21 = s00;
  let s30 = s00;
  let s31 = s00;
  for (let x = a, factor = factors, end = at(factors, lines); factor < end; x += step, factor += 8) {
    const low = v128.load(x);
    const high = v128.load(x, 16);
    let f = v128.load64_splat(factor);
    s00 = addProduct(s00, f, low);
    s01 = addProduct(s01, f, high);
    f = v128.load64_splat(factor + apart);
    s10 = addProduct(s10, f, low);
    s11 = addProduct(s11, f, high);
    f = v128.load64_splat(factor + 2 * apart);
    s20 = addProduct(s20, f, low);
    s21 = addProduct(s21, f, high);
    f = v128.load64_splat(factor + 3 * apart);
    s30 = addProduct(s30, f, low);
    s31 = addProduct(s31, f, high);
  }
  storeFour(out, s00, s01);
  storeFour(out + step, s10, s11);
  storeFour(out + 2 * step, s20, s21);
  storeFour(out + 3 * step, s30, s31);
}

function storeFour(out: usize, low: v128, high: v128): void {
  v128.store(out, low);
  v128.store(out, high, 16);
}

/** out[i] = sum_j factors[i][j] * a[j], for `count` lines of out, which lie as those of a. Works in fours. */
export function combine(
  out: usize,
  count: i32,
  factors: usize,
  factorStride: i32,
  a: usize,
  lines: i32,
  stride: i32,
  length: i32,
): void {
  const blocked = count & ~3;
  for (let first = 0; first < length; first += 4) {
    for (let i = 0; i < blocked; i += 4) {
      const corner = at(out, i * stride + first);
      combinationsBlock(corner, at(factors, i * factorStride), factorStride, at(a, first), lines, stride);
    }
  }
  for (let i = blocked; i < count; i++) {
    memory.fill(at(out, i * stride), 0, at(0, (length + 3) & ~3));
    addCombination(at(out, i * stride), at(factors, i * factorStride), a, lines, stride, length);
  }
}
