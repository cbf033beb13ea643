// The first look at a file's cells: it tallies their shapes, and where there is room keeps the numbers that they spell.
import type { DecimalMark } from "../../../shared/table/spelling.ts";
import { hasOtherMark, NOT_PLAIN, readPlain, spelled } from "../plain-numbers.ts";
import { remembering } from "../remembering.ts";
import { emptyTally, shapeOf, type Tally, WORD } from "../tally.ts";
import { type Block, rowsIn } from "./block.ts";

interface Scan {
  field: number;
  tally: Tally;
  /** NaN for each cell that is not plain. */
  numbers: Float64Array | undefined;
  otherShape: (text: string) => number;
}

/** Neighbouring fields share their cache lines, so they are scanned together while a block is at hand. */
const FIELDS_AT_ONCE = 8;

export class Scans {
  private readonly scans: Scan[] = [];
  private readonly blocks: Block[];
  private readonly mostWords: number;
  private readonly keepsNumbers: boolean;

  /** A field's tally may stop once it has met more than `mostWords` words. */
  constructor(blocks: Block[], mostWords: number, keepsNumbers: boolean) {
    this.blocks = blocks;
    this.mostWords = mostWords;
    this.keepsNumbers = keepsNumbers;
  }

  tally(field: number): Tally {
    if (!this.scans[field]) this.scanFrom(field - (field % FIELDS_AT_ONCE));
    return this.scans[field].tally;
  }

  /** Hands over a field's numbers, if they were kept and hold under this decimal mark. */
  takeNumbers(field: number, decimal: DecimalMark | undefined): Float64Array | undefined {
    const doubtful = this.tally(field).some((cells, shape) => cells > 0 && hasOtherMark(shape, decimal));
    const { numbers } = this.scans[field];
    this.dropNumbers(field);
    return doubtful ? undefined : numbers;
  }

  dropNumbers(field: number): void {
    if (this.scans[field]) this.scans[field].numbers = undefined;
  }

  private scanFrom(first: number): void {
    const { blocks } = this;
    const { text, starts, width, firstRow } = blocks[0];
    for (let field = first; field < Math.min(first + FIELDS_AT_ONCE, width); field++) {
      const keeps = this.keepsNumbers && readPlain(text, starts[field], starts[field + 1] - 1) !== WORD;
      const numbers = keeps ? new Float64Array(rowsIn(blocks)) : undefined;
      this.scans[field] = { field, tally: emptyTally(), numbers, otherShape: remembering(shapeOf) };
    }
    const group = this.scans.slice(first, first + FIELDS_AT_ONCE);
    for (const block of blocks) {
      for (const scan of group) {
        if (scan.tally[WORD] > this.mostWords) scan.numbers = undefined;
        else scanBlock(block, scan, block.firstRow - firstRow);
      }
    }
  }
}

function scanBlock(
  { text, starts, width, rows }: Block,
  { field, tally, numbers, otherShape }: Scan,
  offset: number,
): void {
  for (let row = 0; row < rows; row++) {
    const start = starts[row * width + field];
    const end = starts[row * width + field + 1] - 1;
    const shape = readPlain(text, start, end);
    if (numbers) numbers[offset + row] = spelled[0];
    tally[shape === NOT_PLAIN ? otherShape(text.slice(start, end)) : shape]++;
  }
}
