import { NOT_PLAIN } from "../../../shared/kernels/assembly/shapes.ts";
import type { DecimalMark } from "../../../shared/table/spelling.ts";
import { Cells, type Distinct, type OtherReader } from "../cells.ts";
import { hasOtherMark } from "../tally.ts";
import { type Block, cellOf, lineOf, rowsIn } from "./block.ts";
import type { Scans } from "./scans.ts";

/** One field of consecutive blocks. */
export class BlockCells extends Cells {
  readonly rows: number;
  private readonly scans: Scans;
  private readonly blocks: Block[];
  private readonly field: number;
  /** The block of the last row asked for, which is usually that of the next. */
  private current = 0;

  constructor(scans: Scans, field: number) {
    super();
    this.rows = rowsIn(scans.blocks);
    this.scans = scans;
    this.blocks = scans.blocks;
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

  override numbers(decimal: DecimalMark | undefined, readOther: OtherReader): Float64Array {
    const scanned = this.scans.numbers(this.field);
    if (!scanned || scanned.shapes.some((cells, shape) => cells > 0 && hasOtherMark(shape, decimal))) {
      return super.numbers(decimal, readOther);
    }
    return scanned.shapes[NOT_PLAIN] > 0 ? this.withGapsRead(scanned.numbers, readOther) : scanned.numbers;
  }

  override distinct(most: number): Distinct | undefined {
    const coded = this.scans.codes(this.field);
    if (!coded) return super.distinct(most);
    const { codes, count } = coded;
    if (count > most) return undefined;
    const values: string[] = [];
    for (let row = 0; values.length < count; row++) if (codes[row] === values.length) values.push(this.at(row));
    return { codes, values };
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
