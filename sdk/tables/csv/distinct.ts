// Numbers the different cells of a column. A Map must be given a new string and hash all of it, so each cell is first
// compared, where it lies, with the last one that looked like it.
import { codeIn, type Distinct } from "../cells.ts";
import type { Block } from "./block.ts";

/** A power of two, well above the levels of most columns. */
const SLOTS = 256;
/** A slot holds a cell's length and then its characters. Longer cells get none. */
const SLOT_SIZE = 32;
const EMPTY_SLOT = 0xffff;

/** Scratch for one call at a time, so that a small table does not pay to allocate it. */
const spellings = new Uint16Array(SLOTS * SLOT_SIZE);
const slotCodes = new Int32Array(SLOTS);

export function distinctCells(blocks: Block[], field: number, rows: number, most: number): Distinct | undefined {
  const codes = new Int32Array(rows);
  const known = new Map<string, number>();
  spellings.fill(EMPTY_SLOT);
  for (const block of blocks) {
    codeBlock(block, field, known, codes, block.firstRow - blocks[0].firstRow);
    if (known.size > most) return undefined;
  }
  return { codes, values: [...known.keys()] };
}

function codeBlock(block: Block, field: number, known: Map<string, number>, codes: Int32Array, firstRow: number): void {
  const { text, starts, width, rows } = block;
  for (let row = 0; row < rows; row++) {
    const start = starts[row * width + field];
    const length = starts[row * width + field + 1] - 1 - start;
    const slot = slotOf(text, start, length);
    if (holds(slot, text, start, length)) {
      codes[firstRow + row] = slotCodes[slot];
      continue;
    }
    const code = codeIn(known, text.slice(start, start + length));
    codes[firstRow + row] = code;
    if (length < SLOT_SIZE) fill(slot, text, start, length, code);
  }
}

/** A hash of the length and three characters. */
function slotOf(text: string, start: number, length: number): number {
  if (length === 0) return 0;
  const middle = text.charCodeAt(start + ((length - 1) >> 1));
  return (length * 131 + text.charCodeAt(start) * 37 + middle * 11 + text.charCodeAt(start + length - 1)) & (SLOTS - 1);
}

function holds(slot: number, text: string, start: number, length: number): boolean {
  const base = slot * SLOT_SIZE;
  if (length >= SLOT_SIZE || spellings[base] !== length) return false;
  let difference = 0;
  for (let at = 0; at < length; at++) difference |= spellings[base + 1 + at] ^ text.charCodeAt(start + at);
  return difference === 0;
}

function fill(slot: number, text: string, start: number, length: number, code: number): void {
  const base = slot * SLOT_SIZE;
  spellings[base] = length;
  for (let at = 0; at < length; at++) spellings[base + 1 + at] = text.charCodeAt(start + at);
  slotCodes[slot] = code;
}
