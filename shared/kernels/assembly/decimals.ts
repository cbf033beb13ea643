// Reads the cells that are a sign, digits and one mark, and perhaps an exponent, each to the nearest double.
import { cellStart, lastBytes } from "./cells";
import { at } from "./lanes";
import { COMMA, MISSING, NOT_PLAIN, POINT, UNCLEAR_COMMA, UNCLEAR_POINT, WHOLE } from "./shapes";

const SPACE = 32;
const PLUS = 43;
const COMMA_CODE = 44;
const MINUS = 45;
const POINT_CODE = 46;
const ZERO = 48;
const LETTER_E = 101;
const LOWER_CASE = 0x20;

/** Whole numbers of so many digits are exact, and so are the powers of ten up to this one. */
const EXACT_DIGITS = 15;
const EXACT_POWER = 22;
/** Below this, one more digit still fits 64 bits. */
const ROOM_FOR_A_DIGIT: u64 = 1_000_000_000_000_000_000;

const POWERS_OF_TEN = memory.data(8 * (EXACT_POWER + 1), 8);
for (let power = 0, value = 1.0; power <= EXACT_POWER; power++, value *= 10)
  store<f64>(at(POWERS_OF_TEN, power), value);

const NO_MARK = -1;

/** `mark` is the character between the two runs of digits. */
function shapeOfDigits(wholes: i32, opensWithZero: bool, mark: i32, decimals: i32): i32 {
  if (wholes <= 0) return NOT_PLAIN;
  if (mark === NO_MARK) return wholes > EXACT_DIGITS || (wholes > 1 && opensWithZero) ? NOT_PLAIN : WHOLE;
  if (decimals === 0) return NOT_PLAIN;
  const mayBeThousands = decimals === 3 && wholes <= 3 && !opensWithZero;
  if (mark === POINT_CODE) return mayBeThousands ? UNCLEAR_POINT : POINT;
  if (mark === COMMA_CODE) return mayBeThousands ? UNCLEAR_COMMA : COMMA;
  return NOT_PLAIN;
}

// A column mixes its shapes and lengths at random, so a short cell is read with tables and no branches. It lies at the
// end of a vector. The tables go by the lane of its mark, which is LANES where it has none.
const LANES = 16;
/** The shuffle that moves the digits before the mark up by one. */
const CLOSE_GAP = memory.data((LANES + 1) * LANES, 16);
/** The divisor, and then its negative. */
const DIVISORS = memory.data((LANES + 1) * 16, 8);
/** Then by the cell's length, by its kind of mark, and by whether it opens with a zero. */
const SHAPES = memory.data((LANES + 1) * LANES * 8);
const MARKS = memory.data<u8>([0, u8(POINT_CODE), u8(COMMA_CODE)]);
const KIND_OF_MARK = memory.data(256);

for (let kind = 1; kind < 3; kind++) store<u8>(KIND_OF_MARK + load<u8>(MARKS + kind), kind);
for (let lane = 0; lane <= LANES; lane++) {
  const hasMark = lane < LANES;
  const decimals = max(LANES - 1 - lane, 0);
  store<f64>(at(DIVISORS, 2 * lane), load<f64>(at(POWERS_OF_TEN, decimals)));
  store<f64>(at(DIVISORS, 2 * lane + 1), -load<f64>(at(POWERS_OF_TEN, decimals)));
  for (let to = 0; to < LANES; to++) store<i8>(CLOSE_GAP + LANES * lane + to, to - i32(hasMark && to <= lane));
  for (let length = 1; length <= LANES; length++) {
    for (let entry = 0; entry < 6; entry++) {
      const mark = hasMark ? i32(load<u8>(MARKS + (entry >> 1))) : NO_MARK;
      const shape = shapeOfDigits(length - decimals - i32(hasMark), (entry & 1) === 1, mark, decimals);
      store<u8>(SHAPES + 8 * (LANES * lane + length - 1) + entry, shape);
    }
  }
}

const ZEROS = memory.data<u32>([0x01010101 * ZERO]);
/** Added to a byte, it sets the top bit of any above 9. */
const ABOVE_NINE = memory.data<u32>([0x01010101 * 118]);
/** They join neighbouring digits, then pairs, and then fours. */
const JOIN_DIGITS = memory.data<u16>([0x0a01, 0x0a01]);
const JOIN_PAIRS = memory.data<u16>([100, 1]);
const JOIN_FOURS = memory.data<u16>([10_000, 1]);

/** A minus, and up to sixteen characters. */
function readShort(out: usize, start: usize, end: usize): i32 {
  const minus = i32(load<u8>(start) === MINUS);
  const length = i32(end - start) - minus;
  if (u32(length - 1) >= u32(LANES)) return NOT_PLAIN;
  const vector = end - LANES;
  const digits = v128.and(i8x16.sub(v128.load(vector), v128.load32_splat(ZEROS)), lastBytes(length));
  const marks = i8x16.bitmask(i8x16.add_sat_u(digits, v128.load32_splat(ABOVE_NINE)));
  if (marks & (marks - 1)) return NOT_PLAIN;
  const lane = ctz(marks | (1 << LANES));
  const closed = i8x16.swizzle(digits, v128.load(LANES * lane, CLOSE_GAP));
  const pairs = i16x8.shr_u(i16x8.mul(closed, v128.load32_splat(JOIN_DIGITS)), 8);
  const fours = i32x4.dot_i16x8_s(pairs, v128.load32_splat(JOIN_PAIRS));
  const eights = i32x4.dot_i16x8_s(i16x8.narrow_i32x4_s(fours, fours), v128.load32_splat(JOIN_FOURS));
  const halves = f64x2.convert_low_i32x4_s(eights);
  const whole = f64x2.extract_lane(halves, 0) * 1e8 + f64x2.extract_lane(halves, 1);
  store<f64>(out, whole / load<f64>(LANES * lane + 8 * minus, DIVISORS));
  const entry = 2 * i32(load<u8>(load<u8>(vector + lane), KIND_OF_MARK)) + i32(load<u8>(start + minus) === ZERO);
  return load<u8>(8 * (LANES * lane + length - 1) + entry, SHAPES);
}

/** A space, a minus, up to 19 digits, and after one whole digit and a point, two digits of exponent. */
function readLong(out: usize, start: usize, end: usize): i32 {
  store<f64>(out, NaN);
  if (start === end) return MISSING;
  const signed = start + usize(load<u8>(start) === SPACE);
  const first = signed + usize(load<u8>(signed) === MINUS);
  let digits: u64 = 0;
  let mark: usize = 0;
  let next = first;
  for (; next < end; next++) {
    const digit = u32(load<u8>(next)) - ZERO;
    if (digit > 9) {
      if (mark) break;
      mark = next;
    } else if (digits < ROOM_FOR_A_DIGIT) digits = 10 * digits + digit;
    else return NOT_PLAIN;
  }
  const wholes = i32((mark ? mark : next) - first);
  const decimals = mark ? i32(next - mark) - 1 : 0;
  let shape = shapeOfDigits(wholes, load<u8>(first) === ZERO, mark ? i32(load<u8>(mark)) : NO_MARK, decimals);
  if (shape === NOT_PLAIN) return shape;
  let power = -decimals;
  if (next < end) {
    if (wholes > 1 || load<u8>(mark) !== POINT_CODE) return NOT_PLAIN;
    power += readExponent(next, end);
    shape = POINT;
  }
  const size = timesPowerOfTen(digits, power);
  store<f64>(out, first > signed ? -size : size);
  return size >= 0 ? shape : NOT_PLAIN;
}

const NO_EXPONENT = -1000;

function readExponent(start: usize, end: usize): i32 {
  const sign = load<u8>(start + 1);
  const first = start + 1 + usize(sign === PLUS || sign === MINUS);
  if ((load<u8>(start) | LOWER_CASE) !== LETTER_E || first >= end || first + 2 < end) return NO_EXPONENT;
  let size = 0;
  for (let next = first; next < end; next++) {
    const digit = u32(load<u8>(next)) - ZERO;
    if (digit > 9) return NO_EXPONENT;
    size = 10 * size + digit;
  }
  return sign === MINUS ? -size : size;
}

/** Far above the error of a correction, which is a few parts in 1e16. */
const CORRECTION_DOUBT = 1e-9;

/** Rounded once; NaN where the power is not exact, or the result too near halfway between two doubles to be sure. */
function timesPowerOfTen(digits: u64, power: i32): f64 {
  if (abs(power) > EXACT_POWER) return NaN;
  const scale = load<f64>(at(POWERS_OF_TEN, abs(power)));
  const head = f64(digits);
  const tail = f64(i64(digits - u64(head)));
  if (power > 0) return tail === 0 ? head * scale : NaN;
  const quotient = head / scale;
  const correction = (head - quotient * scale - productError(quotient, scale) + tail) / scale;
  const low = quotient + correction * (1 - CORRECTION_DOUBT);
  return low === quotient + correction * (1 + CORRECTION_DOUBT) ? low : NaN;
}

/** What rounding takes from a * b, exactly (Dekker): the factors' halves multiply without error. */
function productError(a: f64, b: f64): f64 {
  const aHigh = upperHalf(a);
  const bHigh = upperHalf(b);
  return aHigh * bHigh - a * b + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
}

function upperHalf(value: f64): f64 {
  const shifted = value * f64((1 << 27) + 1);
  return shifted - (shifted - value);
}

/**
 * Reads one field. Each row gets its shape, which is counted in `tally`, and what it spells if its mark is the decimal
 * one, or else NaN.
 */
export function readDecimals(
  numbers: usize,
  shapes: usize,
  tally: usize,
  text: usize,
  starts: usize,
  size: i32,
  width: i32,
  rows: i32,
): void {
  for (let row = 0, cell = starts; row < rows; row++, cell += size * width) {
    const start = text + cellStart(cell, size);
    const end = text + cellStart(cell + size, size) - 1;
    let shape = readShort(at(numbers, row), start, end);
    if (shape === NOT_PLAIN) shape = readLong(at(numbers, row), start, end);
    store<u8>(shapes + row, shape);
  }
  for (let row = 0; row < rows; row++) {
    const count = tally + 4 * usize(load<u8>(shapes + row));
    store<i32>(count, load<i32>(count) + 1);
  }
}
