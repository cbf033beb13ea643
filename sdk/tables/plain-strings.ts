// Strings that lie apart are put side by side, so that the kernel that reads a file's numbers reads them too.
import { CellReader, cellReaderBytes, type PackedCells, TALLY_LENGTH } from "../../shared/kernels/cells.ts";
import { inWorkspace } from "../../shared/kernels/workspace.ts";

/** `number` is what the cell spells if its mark is the decimal one. For a shape of NOT_PLAIN it is NaN. */
export type PlainVisitor = (row: number, shape: number, number: number) => void;

const STRINGS_AT_ONCE = 1024;
/** No plain number is longer, so a longer string is not copied, and a word stands in for it. */
const LONGEST_PLAIN = 40;

/** Gathers strings, and visits them in order, some time before `finish` returns. */
export class PlainStrings {
  private readonly visit: PlainVisitor;
  private rows: number[] = [];
  private strings: string[] = [];

  constructor(visit: PlainVisitor) {
    this.visit = visit;
  }

  add(row: number, text: string): void {
    this.rows.push(row);
    if (this.strings.push(text.length > LONGEST_PLAIN ? "long" : text) === STRINGS_AT_ONCE) this.finish();
  }

  finish(): void {
    const { rows, strings, visit } = this;
    if (rows.length === 0) return;
    this.rows = [];
    this.strings = [];
    const starts = new Uint32Array(rows.length + 1);
    for (let i = 0; i < rows.length; i++) starts[i + 1] = starts[i] + strings[i].length + 1;
    const block: PackedCells = { text: strings.join(","), starts, rows: rows.length, width: 1 };
    inWorkspace(cellReaderBytes([block]) + 4 * TALLY_LENGTH, (space) => {
      const reader = new CellReader(space, [block]);
      reader.load(block);
      reader.readDecimals(0, space.array(Int32Array, TALLY_LENGTH).byteOffset);
      for (let i = 0; i < rows.length; i++) visit(rows[i], reader.shapes[i], reader.numbers[i]);
    });
  }
}
