import type { DecimalMark } from "../../../shared/table/spelling.ts";
import type { Cells, Distinct } from "../cells.ts";
import { plainNumber } from "../plain-numbers.ts";
import { type Block, cellOf, lineOf, rowsIn } from "./block.ts";
import { distinctCells } from "./distinct.ts";
import type { Scans } from "./scans.ts";

/** One field of consecutive blocks. */
export class BlockCells implements Cells {
  readonly rows: number;
  private readonly blocks: Block[];
  private readonly field: number;
  private readonly scans: Scans | undefined;
  /** The block of the last row asked for, which is usually that of the next. */
  private current = 0;

  constructor(blocks: Block[], field: number, scans?: Scans) {
    this.rows = rowsIn(blocks);
    this.scans = scans;
    this.blocks = blocks;
    this.field = field;
  }

  at(row: number): string {
    const inBlock = this.seek(row);
    return cellOf(this.blocks[this.current], inBlock, this.field);
  }

  line(row: number): number {
    const inBlock = this.seek(row);
    return lineOf(this.blocks[this.current], inBlock);
  }

  numbers(decimal: DecimalMark | undefined, readOther: (cell: unknown, row: number) => number): Float64Array {
    const numbers = this.scans?.takeNumbers(this.field, decimal) ?? this.plainNumbers(decimal);
    for (let row = 0; row < this.rows; row++) {
      if (Number.isNaN(numbers[row])) numbers[row] = readOther(this.at(row), row);
    }
    return numbers;
  }

  distinct(most: number): Distinct | undefined {
    this.scans?.dropNumbers(this.field);
    return distinctCells(this.blocks, this.field, this.rows, most);
  }

  /** NaN for each cell that is not plain. */
  private plainNumbers(decimal: DecimalMark | undefined): Float64Array {
    const numbers = new Float64Array(this.rows);
    let row = 0;
    for (const { text, starts, width } of this.blocks) {
      for (let cell = this.field, last = starts.length - 1; cell < last; cell += width) {
        numbers[row++] = plainNumber(text, starts[cell], starts[cell + 1] - 1, decimal);
      }
    }
    return numbers;
  }

  /** Moves to a row's block, and gives the row's place in it. */
  private seek(row: number): number {
    const { blocks } = this;
    const inFile = blocks[0].firstRow + row;
    while (inFile < blocks[this.current].firstRow) this.current--;
    while (inFile >= blocks[this.current].firstRow + blocks[this.current].rows) this.current++;
    return inFile - blocks[this.current].firstRow;
  }
}
