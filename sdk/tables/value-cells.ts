import type { DecimalMark } from "../../shared/table/spelling.ts";
import type { Cells } from "./column.ts";
import { emptyTally, shapeOf, type Tally, WORD } from "./tally.ts";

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
    const codeOf = new Map<unknown, number>();
    for (let row = 0; row < values.length; row++) {
      let code = codeOf.get(values[row]);
      if (code === undefined) {
        code = codeOf.size;
        codeOf.set(values[row], code);
      }
      codes[row] = code;
    }
    return { codes, values: [...codeOf.keys()] };
  }
}
