import type { PackedCells } from "../../../shared/kernels/cells.ts";

/**
 * Some rows of a file, without their quotes, as plain data: one string and the place of each cell in it. That takes two
 * bytes a cell beyond the text, where a string for each cell would take thirty.
 */
export interface Block extends PackedCells {
  /** Rows of the file before this block. */
  firstRow: number;
  /** The line of the file on which each row starts, or that of the first where each takes just the next. */
  lines: Uint32Array | number;
}

const LONGEST_SHORT_TEXT = 0xffff;

interface Unpacked {
  rows: string[][];
  width: number;
  /** The text that the rows were split from, which serves as the block's if it holds nothing else. */
  source: string;
  /** By short rows. Only these make the block's text longer than its source. */
  cellsLeftOut: number;
}

/** Packs rows to one width. */
export function pack(unpacked: Unpacked): Pick<Block, "text" | "starts"> {
  const { rows, width, source } = unpacked;
  const starts = new (startsType(unpacked))(rows.length * width + 1);
  let cell = 0;
  let end = 0;
  let even = true;
  for (const row of rows) {
    even &&= row.length === width;
    for (let field = 0; field < width; field++) {
      end += field < row.length ? row[field].length + 1 : 1;
      starts[++cell] = end;
    }
  }
  return { text: even && end === source.length ? source : rows.map((row) => joined(row, width)).join(","), starts };
}

function joined(row: string[], width: number): string {
  return row.length > width ? row.slice(0, width).join(",") : row.join(",") + ",".repeat(width - row.length);
}

export function rowsIn(blocks: Block[]): number {
  const last = blocks[blocks.length - 1];
  return last.firstRow + last.rows - blocks[0].firstRow;
}

export function cellOf({ text, starts, width }: Block, row: number, field: number): string {
  const cell = row * width + field;
  return text.slice(starts[cell], starts[cell + 1] - 1);
}

export function lineOf({ lines }: Block, row: number): number {
  return typeof lines === "number" ? lines + row : lines[row];
}

/** The bytes that `pack` will hold, at most. One character beyond Latin-1 makes a string take two bytes for each. */
export function packedSize(unpacked: Unpacked): number {
  const { rows, width, source, cellsLeftOut } = unpacked;
  const textBytes = (source.length + cellsLeftOut) * (/[^\0-\xff]/.test(source) ? 2 : 1);
  return textBytes + rows.length * width * startsType(unpacked).BYTES_PER_ELEMENT;
}

function startsType({ source, cellsLeftOut }: Unpacked): typeof Uint16Array | typeof Uint32Array {
  return source.length + cellsLeftOut > LONGEST_SHORT_TEXT ? Uint32Array : Uint16Array;
}
