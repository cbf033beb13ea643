// Products of f64 matrices. A pointer is a byte offset; a stride is the count of values from one line to the next.
import { addProduct, at, total } from "./lanes";

function addTo(pointer: usize, value: f64): void {
  store<f64>(pointer, load<f64>(pointer) + value);
}

/** Adds the totals of two sums to two neighbouring values. */
function addTotals(pointer: usize, first: v128, second: v128): void {
  const totals = f64x2.add(v128.shuffle<f64>(first, second, 0, 2), v128.shuffle<f64>(first, second, 1, 3));
  v128.store(pointer, f64x2.add(v128.load(pointer), totals));
}

export function dot(a: usize, b: usize, length: i32): f64 {
  let sum0 = f64x2.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  let i = 0;
  for (; i + 8 <= length; i += 8) {
    const x = at(a, i);
    const y = at(b, i);
    sum0 = addProduct(sum0, v128.load(x), v128.load(y));
    sum1 = addProduct(sum1, v128.load(x, 16), v128.load(y, 16));
    sum2 = addProduct(sum2, v128.load(x, 32), v128.load(y, 32));
    sum3 = addProduct(sum3, v128.load(x, 48), v128.load(y, 48));
  }
  let sum = total(f64x2.add(f64x2.add(sum0, sum1), f64x2.add(sum2, sum3)));
  for (; i < length; i++) sum += load<f64>(at(a, i)) * load<f64>(at(b, i));
  return sum;
}

/** out += factor * a */
export function addScaled(out: usize, a: usize, factor: f64, length: i32): void {
  const factors = f64x2.splat(factor);
  let i = 0;
  for (; i + 2 <= length; i += 2)
    v128.store(at(out, i), addProduct(v128.load(at(out, i)), factors, v128.load(at(a, i))));
  if (i < length) addTo(at(out, i), factor * load<f64>(at(a, i)));
}

/** out = a * b, value by value */
export function multiply(out: usize, a: usize, b: usize, length: i32): void {
  let i = 0;
  for (; i + 2 <= length; i += 2) v128.store(at(out, i), f64x2.mul(v128.load(at(a, i)), v128.load(at(b, i))));
  if (i < length) store<f64>(at(out, i), load<f64>(at(a, i)) * load<f64>(at(b, i)));
}

/** Two lines of a against four of b, over an even length: eight sums that stay in registers. */
function productsBlock(out: usize, outStride: i32, a: usize, aStride: i32, b: usize, bStride: i32, length: i32): void {
  const a1 = at(a, aStride);
  const b1 = at(b, bStride);
  const b2 = at(b1, bStride);
  const b3 = at(b2, bStride);
  let s00 = f64x2.splat(0);
  let s01 = s00;
  let s02 = s00;
  let s03 = s00;
  let s10 = s00;
  let s11 = s00;
  let s12 = s00;
  let s13 = s00;
  for (let offset: usize = 0, end = at(0, length); offset < end; offset += 16) {
    const x0 = v128.load(a + offset);
    const x1 = v128.load(a1 + offset);
    let y = v128.load(b + offset);
    s00 = addProduct(s00, x0, y);
    s10 = addProduct(s10, x1, y);
    y = v128.load(b1 + offset);
    s01 = addProduct(s01, x0, y);
    s11 = addProduct(s11, x1, y);
    y = v128.load(b2 + offset);
    s02 = addProduct(s02, x0, y);
    s12 = addProduct(s12, x1, y);
    y = v128.load(b3 + offset);
    s03 = addProduct(s03, x0, y);
    s13 = addProduct(s13, x1, y);
  }
  const out1 = at(out, outStride);
  addTotals(out, s00, s01);
  addTotals(out + 16, s02, s03);
  addTotals(out1, s10, s11);
  addTotals(out1 + 16, s12, s13);
}

/** One line of a against four of b, over an even length. */
function productsRow(out: usize, a: usize, b: usize, bStride: i32, length: i32): void {
  const b1 = at(b, bStride);
  const b2 = at(b1, bStride);
  const b3 = at(b2, bStride);
  let s0 = f64x2.splat(0);
  let s1 = s0;
  let s2 = s0;
  let s3 = s0;
  for (let offset: usize = 0, end = at(0, length); offset < end; offset += 16) {
    const x = v128.load(a + offset);
    s0 = addProduct(s0, x, v128.load(b + offset));
    s1 = addProduct(s1, x, v128.load(b1 + offset));
    s2 = addProduct(s2, x, v128.load(b2 + offset));
    s3 = addProduct(s3, x, v128.load(b3 + offset));
  }
  addTotals(out, s0, s1);
  addTotals(out + 16, s2, s3);
}

/** out[i][j] += a[i] · b[j]. With `lower`, only the entries j <= i are sure to be right. */
export function addProducts(
  out: usize,
  outStride: i32,
  a: usize,
  aLines: i32,
  aStride: i32,
  b: usize,
  bLines: i32,
  bStride: i32,
  length: i32,
  lower: bool,
): void {
  const even = length & ~1;
  for (let i = 0; i < aLines; i += 2) {
    const height = min(2, aLines - i);
    const width = lower ? min(bLines, i + height) : bLines;
    let blocked = 0;
    for (; blocked < width && blocked + 4 <= bLines; blocked += 4) {
      const corner = at(out, i * outStride + blocked);
      const ofA = at(a, i * aStride);
      const ofB = at(b, blocked * bStride);
      if (height === 2) productsBlock(corner, outStride, ofA, aStride, ofB, bStride, even);
      else productsRow(corner, ofA, ofB, bStride, even);
    }
    for (let line = i; line < i + height; line++) {
      for (let j = even === length ? blocked : 0; j < width; j++) {
        const from = j < blocked ? even : 0;
        const rest = dot(at(a, line * aStride + from), at(b, j * bStride + from), length - from);
        addTo(at(out, line * outStride + j), rest);
      }
    }
  }
}

/** A column of a Cholesky factor: in each line of a, the value at `known` becomes -(itself + a[i] · pivot) / root. */
export function reduceColumn(a: usize, lines: i32, stride: i32, pivot: usize, known: i32, root: f64): void {
  for (let line = a, end = at(a, lines * stride); line < end; line = at(line, stride)) {
    let entry = load<f64>(at(line, known));
    for (let j = 0; j < known; j++) entry += load<f64>(at(line, j)) * load<f64>(at(pivot, j));
    store<f64>(at(line, known), -entry / root);
  }
}
