// Numbers the different cells of a field, in order of first appearance.
//
// The table starts as zeros. Its first quarter is 16-bit slots, each the place of a record in units of 8 bytes.
// Then come the count of records and their size, and then the records: a cell's code, its length, its last 16 bytes,
// and the whole runs of 16 before its end.
import { cellStart, lastBytes } from "./cells";

const HEAD = 8;
const RECORD = 24;
/** A table is at most a quarter full, so only cells that were made to collide get this far. */
const MOST_PROBES = 32;
const MIXER: u64 = (u64(0x9e3779b9) << 32) | 0x7f4a7c15;

function sameFront(record: usize, start: usize, length: i32): bool {
  for (let done = 0; done + 16 < length; done += 16) {
    if (v128.any_true(v128.xor(v128.load(record + done, RECORD), v128.load(start + done)))) return false;
  }
  return true;
}

/** The new record, or 0 if there is no room for it. */
function addRecord(table: usize, bytes: i32, start: usize, length: i32, tail: v128): usize {
  const head = table + (bytes >> 2);
  const record = head + HEAD + load<u32>(head, 4);
  const front = max(length - 1, 0) & ~15;
  if (record + RECORD + front > table + bytes) return 0;
  store<i32>(record, load<i32>(head));
  store<i32>(record, length, 4);
  v128.store(record, tail, 8);
  memory.copy(record + RECORD, start, front);
  store<i32>(head, load<i32>(head) + 1);
  store<i32>(head, load<i32>(head, 4) + RECORD + front, 4);
  return record;
}

/**
 * Gives each row its code, and returns how many there are so far, or -1 once the table is full. Its `bytes`
 * are a power of two up to 2^19.
 */
export function codeSpellings(
  codes: usize,
  table: usize,
  bytes: i32,
  text: usize,
  starts: usize,
  size: i32,
  width: i32,
  rows: i32,
): i32 {
  const lastSlot = (bytes >> 3) - 1;
  for (let row = 0, cell = starts; row < rows; row++, cell += size * width) {
    const start = text + cellStart(cell, size);
    const length = i32(text + cellStart(cell + size, size) - start) - 1;
    const tail = v128.and(v128.load(start + length - 16), lastBytes(min(length, 16)));
    const opening = load<u64>(start) & -u64(length > 16);
    const mixed = (u64(i64x2.extract_lane(tail, 0)) ^ opening) * MIXER + u64(i64x2.extract_lane(tail, 1));
    const hash = i32(((mixed ^ (mixed >> 32)) * MIXER) >> 48) + length;
    let record: usize = 0;
    for (let probe = 0; ; probe++) {
      const slot = table + 2 * ((hash + probe) & lastSlot);
      record = table + 8 * usize(load<u16>(slot));
      if (record === table) {
        record = addRecord(table, bytes, start, length, tail);
        if (!record) return -1;
        store<u16>(slot, u16((record - table) >> 3));
        break;
      }
      const sameEnd = !v128.any_true(v128.xor(v128.load(record, 8), tail)) && load<i32>(record, 4) === length;
      if (sameEnd && sameFront(record, start, length)) break;
      if (probe === MOST_PROBES) return -1;
    }
    store<i32>(codes + 4 * row, load<i32>(record));
  }
  return load<i32>(table + (bytes >> 2));
}
