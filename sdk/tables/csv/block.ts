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

/** Packs rows to one width. `source` is the text that they were split from, which serves if it holds nothing else. */
export function pack(rows: string[][], width: number, source: string): Pick<Block, "text" | "starts"> {
  const starts = new (startsType(rows, width, source))(rows.length * width + 1);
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
export function packedSize(rows: string[][], width: number, source: string): number {
  const textBytes = longestText(rows, width, source) * (/[^\0-\xff]/.test(source) ? 2 : 1);
  return textBytes + rows.length * width * startsType(rows, width, source).BYTES_PER_ELEMENT;
}

function startsType(rows: string[][], width: number, source: string): typeof Uint16Array | typeof Uint32Array {
  return longestText(rows, width, source) > LONGEST_SHORT_TEXT ? Uint32Array : Uint16Array;
}

/** Only the cells that a short row left out make the text longer than its source. */
function longestText(rows: string[][], width: number, source: string): number {
  let length = source.length;
  for (const row of rows) if (row.length < width) length += width - row.length;
  return length;
}
