// Loops over the rows of a distribution: f64 values, and i32 level codes that index a table of f64.

function entry(table: usize, codes: usize, row: i32): usize {
  return table + ((<usize>load<i32>(codes + ((<usize>row) << 2))) << 3);
}

function value(values: usize, row: i32): f64 {
  return load<f64>(values + ((<usize>row) << 3));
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

/** out[0] = the least value above -Infinity, and out[1] = the greatest. NaN is passed over. */
export function extremes(out: usize, a: usize, length: i32): void {
  const nothing = f64x2.splat(-Infinity);
  let least = f64x2.splat(Infinity);
  let greatest = nothing;
  for (let i = 0; i < length; i += 2) {
    const pointer = a + ((<usize>i) << 3);
    const x = i + 1 < length ? v128.load(pointer) : v128.load64_splat(pointer);
    greatest = f64x2.pmax(greatest, x);
    // All bits set is a NaN.
    least = f64x2.pmin(least, v128.or(x, f64x2.eq(x, nothing)));
  }
  store<f64>(out, min(f64x2.extract_lane(least, 0), f64x2.extract_lane(least, 1)));
  store<f64>(out, max(f64x2.extract_lane(greatest, 0), f64x2.extract_lane(greatest, 1)), 8);
}

/** out[i] += table[codes[i]] */
export function addLookups(out: usize, table: usize, codes: usize, length: i32): void {
  for (let i = 0; i < length; i++) {
    store<f64>(out + ((<usize>i) << 3), value(out, i) + load<f64>(entry(table, codes, i)));
  }
}

/** table[codes[i]] += a[i] */
export function addByCode(table: usize, codes: usize, a: usize, length: i32): void {
  for (let i = 0; i < length; i++) {
    const sum = entry(table, codes, i);
    store<f64>(sum, load<f64>(sum) + value(a, i));
  }
}

/** table[lineCodes[i]][codes[i]] += a[i] */
export function addByCodes(table: usize, stride: i32, lineCodes: usize, codes: usize, a: usize, length: i32): void {
  for (let i = 0; i < length; i++) {
    const line = <usize>(load<i32>(lineCodes + ((<usize>i) << 2)) * stride);
    const sum = entry(table + (line << 3), codes, i);
    store<f64>(sum, load<f64>(sum) + value(a, i));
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
