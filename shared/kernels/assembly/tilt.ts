// Loops over the rows of a distribution: f64 values, and i32 level codes that index a table of f64.
import { at } from "./lanes";

function entry(table: usize, codes: usize, row: i32): usize {
  return at(table, load<i32>(codes + ((<usize>row) << 2)));
}

function value(values: usize, row: i32): f64 {
  return load<f64>(at(values, row));
}

/** out = (a - centre) / (2 halfScale), and 0 where a is NaN. Halving first keeps the difference finite. Pairs. */
export function standardize(out: usize, a: usize, centre: f64, halfScale: f64, length: i32): void {
  const half = f64x2.splat(0.5);
  const halfCentre = f64x2.splat(0.5 * centre);
  const factor = f64x2.splat(1 / halfScale);
  for (let offset: usize = 0, end = (<usize>length) << 3; offset < end; offset += 16) {
    const x = v128.load(a + offset);
    v128.store(out + offset, v128.and(f64x2.mul(f64x2.sub(f64x2.mul(x, half), halfCentre), factor), f64x2.eq(x, x)));
  }
}

/** NaN, as all bits set, in place of `nothing`. */
function without(x: v128, nothing: v128): v128 {
  return v128.or(x, f64x2.eq(x, nothing));
}

/** out[0] = the least value above -Infinity, and out[1] = the greatest. NaN is passed over. */
export function extremes(out: usize, a: usize, length: i32): void {
  v128.store(out, f64x2.splat(-Infinity));
  // Read back from memory, it stays in a register; as a constant it would be built anew in each round.
  const nothing = v128.load(out);
  let least = f64x2.neg(nothing);
  let greatest = nothing;
  let otherLeast = least;
  let otherGreatest = nothing;
  let i = 0;
  for (; i + 4 <= length; i += 4) {
    const x = v128.load(at(a, i));
    const y = v128.load(at(a, i), 16);
    greatest = f64x2.pmax(greatest, x);
    otherGreatest = f64x2.pmax(otherGreatest, y);
    least = f64x2.pmin(least, without(x, nothing));
    otherLeast = f64x2.pmin(otherLeast, without(y, nothing));
  }
  for (; i < length; i++) {
    greatest = f64x2.pmax(greatest, v128.load64_splat(at(a, i)));
    least = f64x2.pmin(least, without(v128.load64_splat(at(a, i)), nothing));
  }
  least = f64x2.pmin(least, otherLeast);
  greatest = f64x2.pmax(greatest, otherGreatest);
  store<f64>(out, min(f64x2.extract_lane(least, 0), f64x2.extract_lane(least, 1)));
  store<f64>(out, max(f64x2.extract_lane(greatest, 0), f64x2.extract_lane(greatest, 1)), 8);
}

/** out[i] += table[codes[i]] */
export function addLookups(out: usize, table: usize, codes: usize, length: i32): void {
  for (let i = 0; i < length; i++) {
    store<f64>(at(out, i), value(out, i) + load<f64>(entry(table, codes, i)));
  }
}

/** table[codes[c][i]] += a[i]. Row by row, so that an addition need not wait for the last one to the same level. */
export function addToLevels(table: usize, codes: usize, lines: i32, stride: i32, a: usize, length: i32): void {
  for (let i = 0; i < length; i++) {
    const amount = value(a, i);
    for (let code = codes + 4 * i, end = code + 4 * lines * stride; code < end; code += 4 * stride) {
      const sum = at(table, load<i32>(code));
      store<f64>(sum, load<f64>(sum) + amount);
    }
  }
}

/** table[codes[0][i]][codes[c][i]] += a[i], for c from 1 to `later`. The lines of codes start `apart` from each other. */
export function addByCodes(
  table: usize,
  stride: i32,
  codes: usize,
  later: i32,
  apart: i32,
  a: usize,
  length: i32,
): void {
  for (let i = 0; i < length; i++) {
    const line = at(table, stride * load<i32>(codes + 4 * i));
    addToLevels(line, codes + 4 * (i + apart), later, apart, at(a, i), 1);
  }
}

/** out[j] = a[j] * weights, value by value, for lines that start `stride` values apart. Pairs. */
export function weighLines(out: usize, a: usize, lines: i32, stride: i32, weights: usize, length: i32): void {
  for (let j = 0; j < lines; j++) {
    const line = (<usize>(j * stride)) << 3;
    for (let offset: usize = 0, end = (<usize>length) << 3; offset < end; offset += 16) {
      v128.store(out + line + offset, f64x2.mul(v128.load(a + line + offset), v128.load(weights + offset)));
    }
  }
}

/** Reads one value of every cache line, in order. The result only keeps the reads from being optimised away. */
export function touch(a: usize, length: i32): i32 {
  let bits = 0;
  for (let offset: usize = 0, end = (<usize>length) << 3; offset < end; offset += 64) bits |= load<i32>(a + offset);
  return bits;
}
