// The kernels that read a table's cells where they lie, with no string made for any.
import { NOT_PLAIN } from "./assembly/shapes.ts";
import type { Workspace } from "./workspace.ts";

/** Cells row by row in one string, with one character between each two. */
export interface PackedCells {
  text: string;
  /** Where each cell starts, and last where one more would. */
  starts: Uint16Array | Uint32Array;
  rows: number;
  width: number;
}

const MOST_BYTES_PER_CHARACTER = 3;
/** The kernels load sixteen bytes at a time, also around a cell's ends. */
const MARGIN = 16;
const BYTES_PER_ROW = 13;
/** The length of a tally, which counts the cells of each shape and those that are not plain. */
export const TALLY_LENGTH = NOT_PLAIN + 1;

const encoder = new TextEncoder();

function largest(blocks: PackedCells[]): { textBytes: number; cells: number; rows: number } {
  const most = { textBytes: 0, cells: 0, rows: 0 };
  for (const { text, starts, rows } of blocks) {
    most.textBytes = Math.max(most.textBytes, MOST_BYTES_PER_CHARACTER * text.length + 2 * MARGIN);
    most.cells = Math.max(most.cells, starts.length);
    most.rows = Math.max(most.rows, rows);
  }
  return most;
}

export function cellReaderBytes(blocks: PackedCells[]): number {
  const { textBytes, cells, rows } = largest(blocks);
  return textBytes + 4 * cells + BYTES_PER_ROW * rows;
}

/** Holds one block at a time. Each reading of a field leaves a value for each of the block's rows. */
export class CellReader {
  /** What each cell spells if its mark is the decimal one, or else NaN. */
  readonly numbers: Float64Array;
  readonly shapes: Uint8Array;
  readonly codes: Int32Array;
  private readonly space: Workspace;
  private readonly text: Uint8Array;
  private readonly starts: Uint32Array;
  /** The same memory. */
  private readonly shortStarts: Uint16Array;
  /** The arrays' addresses, since a short field is read in less time than it takes to ask for them. */
  private readonly at: Record<"numbers" | "shapes" | "codes" | "text" | "starts", number>;
  /** Of one start, in bytes. */
  private size = 0;
  private rows = 0;
  private width = 0;

  constructor(space: Workspace, blocks: PackedCells[]) {
    const { textBytes, cells, rows } = largest(blocks);
    this.space = space;
    this.numbers = space.unzeroed(Float64Array, rows);
    this.shapes = space.unzeroed(Uint8Array, rows);
    this.codes = space.unzeroed(Int32Array, rows);
    this.text = space.unzeroed(Uint8Array, textBytes).subarray(MARGIN);
    this.starts = space.unzeroed(Uint32Array, cells);
    this.shortStarts = new Uint16Array(this.starts.buffer, this.starts.byteOffset, cells);
    this.at = {
      numbers: this.numbers.byteOffset,
      shapes: this.shapes.byteOffset,
      codes: this.codes.byteOffset,
      text: this.text.byteOffset,
      starts: this.starts.byteOffset,
    };
  }

  load({ text, starts, rows, width }: PackedCells): void {
    const { written } = encoder.encodeInto(text, this.text);
    this.text[written] = 0;
    const isAscii = written === text.length;
    const places = isAscii && starts instanceof Uint16Array ? this.shortStarts : this.starts;
    if (isAscii) places.set(starts);
    else countInBytes(starts, this.text, this.starts);
    this.size = places.BYTES_PER_ELEMENT;
    this.rows = rows;
    this.width = width;
  }

  /** Fills `numbers` and `shapes`, and adds to the tally at that address. */
  readDecimals(field: number, tally: number): void {
    const { at, size, width, rows } = this;
    this.space.kernels.readDecimals(at.numbers, at.shapes, tally, at.text, at.starts + size * field, size, width, rows);
  }

  /** Fills `codes`. Returns how many different cells the table at that address has met, or -1 once it is full. */
  codeSpellings(field: number, table: number, bytes: number): number {
    const { at, size, width, rows } = this;
    return this.space.kernels.codeSpellings(
      at.codes,
      table,
      bytes,
      at.text,
      at.starts + size * field,
      size,
      width,
      rows,
    );
  }
}

/** Turns places in a string into places in its UTF-8. A character of four bytes takes two places in the string. */
function countInBytes(places: Uint16Array | Uint32Array, bytes: Uint8Array, into: Uint32Array): void {
  for (let cell = 0, place = 0, byte = 0, cells = places.length; cell < cells; cell++) {
    for (const start = places[cell]; place < start; place++) {
      const lead = bytes[byte];
      byte += lead < 0x80 ? 1 : Math.clz32(~lead << 24);
      if (lead >= 0xf0) place++;
    }
    into[cell] = byte;
  }
}
