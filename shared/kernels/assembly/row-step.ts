// One row's step of dual coordinate ascent, in f32. Every array has `width` values, a multiple of 4.

/** Newton's error is about half the square of its last step, so this leaves 0.5% in a small probability. */
const LAST_STEP: f32 = 0.1;
const MOST_STEPS = 40;
/** Probabilities below e^-30 are 0, so that no product of them is a slow subnormal number. */
const LEAST_LOG: f32 = -30;

function splat(value: f32): v128 {
  return f32x4.splat(value);
}

function sumOf(lanes: v128): f32 {
  const halves = f32x4.add(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

function largestOf(lanes: v128): f32 {
  const halves = f32x4.pmax(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return max(f32x4.extract_lane(halves, 0), f32x4.extract_lane(halves, 1));
}

/** a * b + c */
function multiplyAdd(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), c);
}

/** e^x = 2^k e^r, as in exp.ts, with the series to r^5. */
function expLanes(x: v128): v128 {
  const bounded = f32x4.pmax(x, splat(LEAST_LOG));
  const shifted = multiplyAdd(bounded, splat(<f32>Math.LOG2E), splat(12582912));
  const r = multiplyAdd(f32x4.sub(shifted, splat(12582912)), splat(<f32>-Math.LN2), bounded);
  let series = multiplyAdd(multiplyAdd(r, splat(1.0 / 120), splat(1.0 / 24)), r, splat(1.0 / 6));
  series = multiplyAdd(multiplyAdd(multiplyAdd(series, r, splat(0.5)), r, splat(1)), r, splat(1));
  return v128.and(i32x4.add(series, i32x4.shl(shifted, 23)), f32x4.gt(x, splat(LEAST_LOG)));
}

/** An upper bound on the log q that solves log q + a q = s. A float's bits are nearly its logarithm. */
function logBound(s: v128, logStiffness: v128): v128 {
  const bits = f32x4.convert_i32x4_s(f32x4.pmax(f32x4.add(s, logStiffness), splat(1)));
  const log = multiplyAdd(bits, splat(<f32>(Math.LN2 / 8388608)), splat(<f32>(-126.9 * Math.LN2)));
  return f32x4.pmin(f32x4.pmin(s, splat(0)), f32x4.sub(log, logStiffness));
}

/**
 * Finds the distribution q with log q + a q = scores + a old + c, where a is the stiffness, by Newton's method on
 * log q and c together from a guess at c. Overwrites the scores. `logs` has room for two arrays.
 * Returns the mean of the scores under `old`.
 */
export function solveRow(
  q: usize,
  scores: usize,
  old: usize,
  logs: usize,
  width: i32,
  stiffness: f32,
  logStiffness: f32,
  guess: f32,
): f32 {
  const end = (<usize>width) << 2;
  const a = splat(stiffness);
  const logA = splat(logStiffness);
  const dampings = logs + end;
  let largest = splat(-Infinity);
  let mean = splat(0);
  for (let k: usize = 0; k < end; k += 16) {
    mean = multiplyAdd(v128.load(old + k), v128.load(scores + k), mean);
    const target = multiplyAdd(a, v128.load(old + k), v128.load(scores + k));
    v128.store(scores + k, target);
    largest = f32x4.pmax(largest, target);
  }
  // At this c the likeliest class alone has probability 1.
  const highest = stiffness - largestOf(largest);
  let c = min(guess, highest);
  for (let k: usize = 0; k < end; k += 16) {
    v128.store(logs + k, logBound(f32x4.add(v128.load(scores + k), splat(c)), logA));
  }
  for (let steps = 0, longest: f32 = 1; longest > LAST_STEP && steps < MOST_STEPS; steps++) {
    // Each log q moves by (its residual + the change in c) / (1 + a q); c changes so that the sum becomes 1.
    let total = splat(0);
    let slope = total;
    for (let k: usize = 0; k < end; k += 16) {
      const log = v128.load(logs + k);
      const value = expLanes(log);
      const damping = f32x4.div(splat(1), multiplyAdd(a, value, splat(1)));
      const residual = f32x4.sub(f32x4.add(v128.load(scores + k), splat(c)), multiplyAdd(a, value, log));
      const rate = f32x4.mul(value, damping);
      total = f32x4.add(total, multiplyAdd(rate, residual, value));
      slope = f32x4.add(slope, rate);
      v128.store(q + k, value);
      v128.store(dampings + k, damping);
    }
    c = min(c + (1 - sumOf(total)) / sumOf(slope), highest);
    let moves = splat(0);
    for (let k: usize = 0; k < end; k += 16) {
      const log = v128.load(logs + k);
      const value = v128.load(q + k);
      const s = f32x4.add(v128.load(scores + k), splat(c));
      const move = f32x4.mul(f32x4.sub(s, multiplyAdd(a, value, log)), v128.load(dampings + k));
      moves = f32x4.pmax(moves, v128.and(f32x4.abs(move), f32x4.gt(f32x4.pmax(s, log), splat(LEAST_LOG))));
      v128.store(logs + k, f32x4.pmin(f32x4.add(log, move), logBound(s, logA)));
      v128.store(q + k, f32x4.pmax(multiplyAdd(value, move, value), splat(0)));
    }
    longest = largestOf(moves);
  }
  return sumOf(mean);
}

/**
 * Moves `old` to q, and writes the change, except in each four classes where the move would gain less than
 * `leastGain`. Returns about KL(old | softmax(scores)): half the variance of the log ratio (q - old) (1 / q + a).
 */
export function moveRow(old: usize, change: usize, q: usize, width: i32, stiffness: f32, leastGain: f32): f32 {
  let mean = splat(0);
  let square = mean;
  for (let k: usize = 0; k < (<usize>width) << 2; k += 16) {
    const before = v128.load(old + k);
    const after = v128.load(q + k);
    const step = f32x4.sub(after, before);
    const middle = multiplyAdd(f32x4.add(after, before), splat(0.5), splat(1e-20));
    const ratio = multiplyAdd(step, splat(stiffness), f32x4.div(step, middle));
    mean = multiplyAdd(middle, ratio, mean);
    square = multiplyAdd(f32x4.mul(middle, ratio), ratio, square);
    const moves = i32x4.splat(-(<i32>v128.any_true(f32x4.gt(f32x4.mul(step, ratio), splat(2 * leastGain)))));
    v128.store(change + k, v128.and(step, moves));
    v128.store(old + k, v128.bitselect(after, before, moves));
  }
  return (sumOf(square) - sumOf(mean) * sumOf(mean)) / 2;
}

export function largestSize(values: usize, width: i32): f32 {
  let largest = splat(0);
  for (let k: usize = 0; k < (<usize>width) << 2; k += 16)
    largest = f32x4.pmax(largest, f32x4.abs(v128.load(values + k)));
  return largestOf(largest);
}

export function sumValues(values: usize, width: i32): f32 {
  let sum = splat(0);
  for (let k: usize = 0; k < (<usize>width) << 2; k += 16) sum = f32x4.add(sum, v128.load(values + k));
  return sumOf(sum);
}
