import type { DecimalMark } from "../../shared/table/spelling.ts";
import { PlainStrings } from "./plain-strings.ts";
import { hasOtherMark } from "./tally.ts";

export interface Distinct {
  /** The different cells, in order of first appearance. */
  values: unknown[];
  /** Each row's index among them. It may be shared: never change it. */
  codes: Int32Array;
}

/** One column's cells as they came. These ways of reading them suit any column, and some have quicker ones. */
export abstract class Cells {
  abstract readonly rows: number;

  abstract at(row: number): unknown;

  /** Reads plain numbers itself, and asks `readOther` about every other cell, in order. */
  numbers(decimal: DecimalMark | undefined, readOther: OtherReader): Float64Array {
    const numbers = new Float64Array(this.rows);
    const strings = new PlainStrings((row, shape, number) => {
      numbers[row] = hasOtherMark(shape, decimal) ? NaN : number;
    });
    for (let row = 0; row < this.rows; row++) {
      const cell = this.at(row);
      if (typeof cell === "string") strings.add(row, cell);
      else numbers[row] = Number.isFinite(cell) ? (cell as number) : NaN;
    }
    strings.finish();
    return this.withGapsRead(numbers, readOther);
  }

  /** Gives up once it has met more than `most` different cells. */
  distinct(most: number): Distinct | undefined {
    const codes = new Int32Array(this.rows);
    const known = new Map<unknown, number>();
    for (let row = 0; row < this.rows && known.size <= most; row++) codes[row] = codeIn(known, this.at(row));
    return known.size > most ? undefined : { codes, values: [...known.keys()] };
  }

  protected withGapsRead(numbers: Float64Array, readOther: OtherReader): Float64Array {
    for (let row = 0; row < this.rows; row++) {
      if (Number.isNaN(numbers[row])) numbers[row] = readOther(this.at(row), row);
    }
    return numbers;
  }
}

export type OtherReader = (cell: unknown, row: number) => number;

/** A value's number among those seen, counted in order of first appearance. */
export function codeIn<Value>(known: Map<Value, number>, value: Value): number {
  const code = known.get(value);
  return code ?? known.set(value, known.size).size - 1;
}
