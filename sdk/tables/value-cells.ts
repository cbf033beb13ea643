import type { DecimalMark } from "../../shared/table/spelling.ts";
import { type Cells, codeIn, type Distinct } from "./cells.ts";
import { NOT_PLAIN, plainNumber, readPlain } from "./plain-numbers.ts";
import { remembering } from "./remembering.ts";
import { emptyTally, shapeOf, type Tally, WHOLE, WORD } from "./tally.ts";

/** A column of JavaScript values. */
export class ValueCells implements Cells {
  private readonly values: ArrayLike<unknown>;
  /** Finite numbers or NaN, with nothing to interpret. */
  private readonly onlyNumbers: boolean;

  constructor(values: ArrayLike<unknown>) {
    this.values = values;
    this.onlyNumbers = values instanceof Float64Array ? hasNoInfinity(values) : holdsOnlyNumbers(values);
  }

  at(row: number): unknown {
    return this.values[row];
  }

  /** May stop once it has met more than `mostWords` words. */
  tally(mostWords: number): Tally {
    const { values } = this;
    const tally = emptyTally();
    if (this.onlyNumbers && !Number.isNaN(values[0])) return tally.with(WHOLE, values.length);
    const otherShape = remembering(shapeOf);
    for (let row = 0; row < values.length && tally[WORD] <= mostWords; row++) {
      const value = values[row];
      if (typeof value !== "string") {
        tally[shapeOf(value)]++;
        continue;
      }
      const shape = readPlain(value, 0, value.length);
      tally[shape === NOT_PLAIN ? otherShape(value) : shape]++;
    }
    return tally;
  }

  numbers(decimal: DecimalMark | undefined, readOther: (cell: unknown, row: number) => number): Float64Array {
    const { values } = this;
    if (this.onlyNumbers) return values instanceof Float64Array ? values : new Float64Array(values as number[]);
    const numbers = new Float64Array(values.length);
    for (let row = 0; row < values.length; row++) {
      const value = values[row];
      const number = typeof value === "string" ? plainNumber(value, 0, value.length, decimal) : value;
      numbers[row] = Number.isFinite(number) ? (number as number) : readOther(value, row);
    }
    return numbers;
  }

  distinct(most: number): Distinct | undefined {
    const { values } = this;
    const codes = new Int32Array(values.length);
    const known = new Map<unknown, number>();
    for (let row = 0; row < values.length && known.size <= most; row++) codes[row] = codeIn(known, values[row]);
    return known.size > most ? undefined : { codes, values: [...known.keys()] };
  }
}

/** A finite sum shows it three times as fast as testing each value, which is left for columns with missing cells. */
function hasNoInfinity(values: Float64Array): boolean {
  const { length } = values;
  let sum = 0;
  let row = 0;
  for (; row + 4 <= length; row += 4) sum += values[row] + values[row + 1] + (values[row + 2] + values[row + 3]);
  for (row = Number.isFinite(sum) ? row : 0; row < length; row++) if (Math.abs(values[row]) === Infinity) return false;
  return true;
}

function holdsOnlyNumbers(values: ArrayLike<unknown>): boolean {
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (typeof value !== "number" || Math.abs(value) === Infinity) return false;
  }
  return true;
}
