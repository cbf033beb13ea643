import type { DecimalMark } from "../../shared/table/spelling.ts";
import { type Cells, codeIn } from "./column.ts";
import { emptyTally, shapeFinder, type Tally, WORD } from "./tally.ts";

/** A column of JavaScript values. */
export class ValueCells implements Cells {
  private readonly values: ArrayLike<unknown>;

  constructor(values: ArrayLike<unknown>) {
    this.values = values;
  }

  at(row: number): unknown {
    return this.values[row];
  }

  tally(mostWords: number): Tally {
    const { values } = this;
    const tally = emptyTally();
    const shapeOf = shapeFinder();
    for (let row = 0; row < values.length && tally[WORD] <= mostWords; row++) tally[shapeOf(values[row])]++;
    return tally;
  }

  numbers(_decimal: DecimalMark | undefined, readOther: (cell: unknown, row: number) => number): Float64Array {
    const { values } = this;
    if (values instanceof Float64Array && !values.includes(Infinity) && !values.includes(-Infinity)) return values;
    const numbers = new Float64Array(values.length);
    for (let row = 0; row < values.length; row++) {
      const value = values[row];
      numbers[row] = Number.isFinite(value) ? (value as number) : readOther(value, row);
    }
    return numbers;
  }

  distinct(): { codes: Int32Array; values: unknown[] } {
    const { values } = this;
    const codes = new Int32Array(values.length);
    const known = new Map<unknown, number>();
    for (let row = 0; row < values.length; row++) codes[row] = codeIn(known, values[row]);
    return { codes, values: [...known.keys()] };
  }
}
