/**
 * Some rows of a file, as plain data: one string and the place of each cell in it. That takes two bytes a cell beyond
 * the text, where a string for each cell would take thirty.
 */
export interface Block {
  /** The cells row by row, without their quotes, and with one character between each two. */
  text: string;
  /** Where each cell starts, and last where one more would. */
  starts: Uint16Array | Uint32Array;
  rows: number;
  width: number;
  /** Rows of the file before this block. */
  firstRow: number;
  /** The line of the file on which each row starts, or that of the first where each takes just the next. */
  lines: Uint32Array | number;
}

const LONGEST_SHORT_TEXT = 0xffff;

/** Packs rows of equal width. `source` is the text that they were split from, which serves if it had no quotes. */
export function pack(rows: string[][], width: number, source = ""): Pick<Block, "text" | "starts"> {
  const starts = new Uint32Array(rows.length * width + 1);
  let cell = 0;
  let end = 0;
  for (const row of rows) {
    for (let field = 0; field < width; field++) {
      end += row[field].length + 1;
      starts[++cell] = end;
    }
  }
  const text = end === source.length ? source : rows.map((row) => row.join(",")).join(",");
  return { text, starts: end > LONGEST_SHORT_TEXT ? starts : new Uint16Array(starts) };
}

export function cellOf({ text, starts, width }: Block, row: number, field: number): string {
  const cell = row * width + field;
  return text.slice(starts[cell], starts[cell + 1] - 1);
}

export function lineOf({ lines }: Block, row: number): number {
  return typeof lines === "number" ? lines + row : lines[row];
}

/** Bytes held. One character beyond Latin-1 makes a string take two bytes for each. */
export function sizeOf({ text, starts, lines }: Block): number {
  const textBytes = /[^\0-\xff]/.test(text) ? 2 * text.length : text.length;
  return textBytes + starts.byteLength + (typeof lines === "number" ? 0 : lines.byteLength);
}
