// The two passes over a file's blocks. Each reads many fields while a block is at hand.
import { NOT_PLAIN, WORD } from "../../../shared/kernels/assembly/shapes.ts";
import { CellReader, cellReaderBytes, TALLY_LENGTH } from "../../../shared/kernels/cells.ts";
import { inWorkspace } from "../../../shared/kernels/workspace.ts";
import { memoized } from "../memoized.ts";
import { emptyTally, opensWord, shapeOf, type Tally } from "../tally.ts";
import { type Block, cellOf, rowsIn } from "./block.ts";

export interface Scanned {
  /** How many cells have each plain shape, and how many are NOT_PLAIN. */
  shapes: number[];
  /** The shapes of the cells that are not plain, as far as they were counted. */
  others: Tally;
  /** NaN for each cell that is not plain. */
  numbers?: Float64Array;
}

export interface Coded {
  codes: Int32Array;
  count: number;
}

/** Bytes of the tables in which `codeFields` looks cells up. */
const TABLES = { most: 2 ** 19, mostInAll: 2 ** 21, least: 2 ** 10, perRow: 64 };

/** The most that a pass takes, beside what it returns. */
export function passBytes(blocks: Block[]): number {
  const { width } = blocks[0];
  return cellReaderBytes(blocks) + Math.min(TABLES.mostInAll, width * tableBytes(rowsIn(blocks), 1));
}

/** Cells that are not plain are looked at until a field has more than `mostWords` words; with -1, not at all. */
export function scanFields(
  blocks: Block[],
  fields: number[],
  keepsNumbers: (field: number) => boolean,
  mostWords: number,
): Scanned[] {
  return inWorkspace(cellReaderBytes(blocks) + 4 * TALLY_LENGTH * fields.length, (space) => {
    const reader = new CellReader(space, blocks);
    const tallies = space.array(Int32Array, TALLY_LENGTH * fields.length);
    const address = tallies.byteOffset;
    const otherShape = memoized(shapeOf);
    const scans = fields.map((field) => ({
      others: emptyTally(),
      numbers: keepsNumbers(field) ? new Float64Array(rowsIn(blocks)) : undefined,
    }));
    for (const block of blocks) {
      reader.load(block);
      const read = reader.numbers.subarray(0, block.rows);
      for (let i = 0; i < fields.length; i++) {
        const { others, numbers } = scans[i];
        const counting = others[WORD] <= mostWords;
        if (!counting && !numbers) continue;
        const before = tallies[TALLY_LENGTH * i + NOT_PLAIN];
        reader.readDecimals(fields[i], address + 4 * TALLY_LENGTH * i);
        numbers?.set(read, block.firstRow - blocks[0].firstRow);
        if (counting && tallies[TALLY_LENGTH * i + NOT_PLAIN] > before) {
          countOthers(block, fields[i], reader.shapes, others, otherShape);
        }
      }
    }
    return scans.map(({ others, numbers }, i) => {
      const shapes: number[] = [];
      for (let shape = 0; shape < TALLY_LENGTH; shape++) shapes.push(tallies[TALLY_LENGTH * i + shape]);
      return { shapes, others, numbers };
    });
  });
}

function countOthers(
  block: Block,
  field: number,
  shapes: Uint8Array,
  into: Tally,
  shape: (text: string) => number,
): void {
  const { text, starts, width, rows } = block;
  for (let row = 0; row < rows; row++) {
    if (shapes[row] !== NOT_PLAIN) continue;
    into[opensWord(text, starts[row * width + field]) ? WORD : shape(cellOf(block, row, field))]++;
  }
}

/** Numbers each field's different cells. A field with more of them than its table holds gets nothing. */
export function codeFields(blocks: Block[], fields: number[]): (Coded | undefined)[] {
  const rows = rowsIn(blocks);
  const size = tableBytes(rows, fields.length);
  return inWorkspace(cellReaderBytes(blocks) + size * fields.length, (space) => {
    const reader = new CellReader(space, blocks);
    const tables = space.array(Uint8Array, size * fields.length).byteOffset;
    const coded = fields.map((): Coded => ({ codes: new Int32Array(rows), count: 0 }));
    for (const block of blocks) {
      if (coded.every(({ count }) => count < 0)) break;
      reader.load(block);
      const read = reader.codes.subarray(0, block.rows);
      for (let i = 0; i < fields.length; i++) {
        if (coded[i].count < 0) continue;
        coded[i].count = reader.codeSpellings(fields[i], tables + size * i, size);
        coded[i].codes.set(read, block.firstRow - blocks[0].firstRow);
      }
    }
    return coded.map((field) => (field.count < 0 ? undefined : field));
  });
}

function tableBytes(rows: number, fields: number): number {
  const wished = Math.min(TABLES.most, TABLES.mostInAll / fields, TABLES.least + TABLES.perRow * rows);
  return 2 ** Math.floor(Math.log2(Math.max(TABLES.least, wished)));
}
