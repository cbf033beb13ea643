import type { DecimalMark } from "../../../shared/table/spelling.ts";
import type { Cells, Distinct } from "../cells.ts";
import { markCodeOf, NOT_PLAIN, plainNumber, plainShape } from "../plain-numbers.ts";
import { remembering } from "../remembering.ts";
import { emptyTally, shapeOf, type Tally, WORD } from "../tally.ts";
import { type Block, cellOf, lineOf } from "./block.ts";
import { distinctCells } from "./distinct.ts";

/** One field of consecutive blocks. */
export class BlockCells implements Cells {
  readonly rows: number;
  private readonly blocks: Block[];
  private readonly field: number;
  /** The block of the last row asked for, which is usually that of the next. */
  private current = 0;

  constructor(blocks: Block[], field: number) {
    const last = blocks[blocks.length - 1];
    this.rows = last.firstRow + last.rows - blocks[0].firstRow;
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

  tally(mostWords: number): Tally {
    const tally = emptyTally();
    const otherShape = remembering(shapeOf);
    for (const { text, starts, width } of this.blocks) {
      for (let cell = this.field; cell < starts.length - 1; cell += width) {
        const start = starts[cell];
        const end = starts[cell + 1] - 1;
        const shape = plainShape(text, start, end);
        tally[shape === NOT_PLAIN ? otherShape(text.slice(start, end)) : shape]++;
        if (tally[WORD] > mostWords) return tally;
      }
    }
    return tally;
  }

  numbers(decimal: DecimalMark | undefined, readOther: (cell: unknown, row: number) => number): Float64Array {
    const numbers = new Float64Array(this.rows);
    const markCode = markCodeOf(decimal);
    let row = 0;
    for (const { text, starts, width } of this.blocks) {
      for (let cell = this.field; cell < starts.length - 1; cell += width, row++) {
        const start = starts[cell];
        const end = starts[cell + 1] - 1;
        const number = plainNumber(text, start, end, markCode);
        numbers[row] = Number.isNaN(number) ? readOther(text.slice(start, end), row) : number;
      }
    }
    return numbers;
  }

  distinct(most: number): Distinct | undefined {
    return distinctCells(this.blocks, this.field, this.rows, most);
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
