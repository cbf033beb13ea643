// The classifier's loss on a tile of rows. Each class is a line, and rows run along it.

import { expLanes, log1pLanes } from "./exp";
import { at, total } from "./lanes";

/**
 * Turns lines of scores into residuals, weight * (probability - [the class is the label]), and returns the sum of
 * weight * -log probability(label). `length` is even. The other classes are summed apart from the label, so that a
 * loss and a residual near 0 keep their digits.
 */
export function scoresToResiduals(
  scores: usize,
  classes: i32,
  stride: i32,
  length: i32,
  labels: usize,
  weights: usize,
): f64 {
  const one = f64x2.splat(1);
  const step = at(0, stride);
  let loss = 0.0;
  for (let i = 0; i < length; i += 2) {
    const first = at(scores, i);
    const end = at(first, classes * stride);
    const own0 = at(first, load<i32>(labels + 4 * i) * stride);
    const own1 = at(first, load<i32>(labels + 4 * i, 4) * stride + 1);
    let top = v128.load(first);
    for (let cell = first + step; cell < end; cell += step) top = f64x2.pmax(top, v128.load(cell));
    const behind = f64x2.sub(v128.load64_lane(own1, v128.load64_splat(own0), 1), top);
    let others = f64x2.splat(0);
    const label = i64x2.extend_low_i32x4_s(v128.load64_zero(labels + 4 * i));
    let own = others;
    for (let cell = first, k = i64x2.splat(0); cell < end; cell += step, k = i64x2.add(k, i64x2.splat(1))) {
      const power = expLanes(f64x2.sub(v128.load(cell), top));
      const isLabel = i64x2.eq(k, label);
      v128.store(cell, power);
      own = v128.or(own, v128.and(power, isLabel));
      others = f64x2.add(others, v128.andnot(power, isLabel));
    }
    const weight = v128.load(at(weights, i));
    const scale = f64x2.div(weight, f64x2.add(own, others));
    for (let cell = first; cell < end; cell += step) v128.store(cell, f64x2.mul(v128.load(cell), scale));
    const residual = f64x2.neg(f64x2.mul(others, scale));
    v128.store64_lane(own0, residual, 0);
    v128.store64_lane(own1, residual, 1);
    const losses = f64x2.mul(weight, f64x2.sub(log1pLanes(f64x2.add(others, f64x2.sub(own, one))), behind));
    loss += total(losses);
  }
  return loss;
}

/**
 * The same for two classes, of which the first scores 0. Its line serves as scratch, and is zero again afterwards.
 * Two short loops overlap their long chains of arithmetic better than one. Rows of weight 1 share one logarithm, of
 * the product of their 1 + odds. That stays finite for a `length` of up to 2,000.
 */
export function twoScoresToResiduals(scratch: usize, stride: i32, length: i32, labels: usize, weights: usize): f64 {
  const scores = at(scratch, stride);
  const zero = f64x2.splat(0);
  const one = f64x2.splat(1);
  for (let i = 0; i < length; i += 2) {
    v128.store(at(scratch, i), expLanes(f64x2.neg(f64x2.abs(v128.load(at(scores, i))))));
  }
  let loss = zero;
  // Less 1, so that small odds keep their digits.
  let product = zero;
  for (let i = 0; i < length; i += 2) {
    // The sign bit, where the label is the second class.
    const flip = i64x2.shl(v128.load32x2_u(labels + 4 * i), 63);
    const behind = v128.xor(v128.load(at(scores, i)), flip);
    const odds = v128.load(at(scratch, i));
    const weight = v128.load(at(weights, i));
    const wrong = f64x2.div(v128.bitselect(one, odds, f64x2.gt(behind, zero)), f64x2.add(one, odds));
    v128.store(at(scratch, i), zero);
    v128.store(at(scores, i), v128.xor(f64x2.mul(weight, wrong), flip));
    loss = f64x2.add(loss, f64x2.mul(weight, f64x2.pmax(behind, zero)));
    const isUnit = f64x2.eq(weight, one);
    const shared = v128.and(odds, isUnit);
    product = f64x2.add(f64x2.mul(product, f64x2.add(one, shared)), shared);
    const otherWeight = v128.andnot(weight, isUnit);
    if (v128.any_true(otherWeight)) loss = f64x2.add(loss, f64x2.mul(otherWeight, log1pLanes(odds)));
  }
  return total(f64x2.add(loss, log1pLanes(product)));
}

/** out = weight * p (1 - p), and 0 where the weight is 0. Returns the sum. Works in pairs. */
export function residualsToVariances(out: usize, residuals: usize, weights: usize, length: i32): f64 {
  let sum = f64x2.splat(0);
  for (let i = 0; i < length; i += 2) {
    const miss = f64x2.abs(v128.load(at(residuals, i)));
    const share = f64x2.div(miss, v128.load(at(weights, i)));
    const variance = f64x2.pmax(f64x2.splat(0), f64x2.sub(miss, f64x2.mul(miss, share)));
    v128.store(at(out, i), variance);
    sum = f64x2.add(sum, variance);
  }
  return total(sum);
}

/** out = the sum of the squares of the lines, value by value. Works in pairs. */
export function sumSquares(out: usize, a: usize, lines: i32, stride: i32, length: i32): void {
  memory.fill(out, 0, at(0, length));
  for (let j = 0; j < lines; j++) {
    for (let i = 0; i < length; i += 2) {
      const x = v128.load(at(a, j * stride + i));
      v128.store(at(out, i), f64x2.add(v128.load(at(out, i)), f64x2.mul(x, x)));
    }
  }
}

/** out[j][t] = factors[t] * line j of the row whose first value is at addresses[t]. Works in pairs. */
export function gatherRows(
  out: usize,
  outStride: i32,
  addresses: usize,
  factors: usize,
  count: i32,
  lines: i32,
  stride: i32,
): void {
  for (let t = 0; t < count; t += 2) {
    const factor = v128.load(at(factors, t));
    const first = <usize>load<u32>(addresses + 4 * t);
    const second = <usize>load<u32>(addresses + 4 * t, 4);
    for (let j = 0; j < lines; j++) {
      const pair = v128.load64_lane(at(second, j * stride), v128.load64_zero(at(first, j * stride)), 1);
      v128.store(at(out, j * outStride + t), f64x2.mul(pair, factor));
    }
  }
}
