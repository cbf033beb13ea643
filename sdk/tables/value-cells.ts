import { NOT_PLAIN, WHOLE, WORD } from "../../shared/kernels/assembly/shapes.ts";
import type { DecimalMark } from "../../shared/table/spelling.ts";
import { areFiniteNumbers, firstOf } from "../client/arrays.ts";
import { Cells, type OtherReader } from "./cells.ts";
import { memoized } from "./memoized.ts";
import { PlainStrings } from "./plain-strings.ts";
import { emptyTally, opensWord, shapeOf, type Tally } from "./tally.ts";

/** A column of JavaScript values. */
export class ValueCells extends Cells {
  readonly rows: number;
  private readonly values: ArrayLike<unknown>;
  /** Finite numbers or NaN, with nothing to interpret. */
  private readonly onlyNumbers: boolean;

  constructor(values: ArrayLike<unknown>) {
    super();
    this.rows = values.length;
    this.values = values;
    this.onlyNumbers = holdsOnlyNumbers(values);
  }

  at(row: number): unknown {
    return this.values[row];
  }

  /** May stop once it has met more than `mostWords` words. */
  tally(mostWords: number): Tally {
    const { values } = this;
    const tally = emptyTally();
    if (this.onlyNumbers && !Number.isNaN(firstOf(values))) return tally.with(WHOLE, values.length);
    const otherShape = memoized(shapeOf);
    const strings = new PlainStrings((row, shape) => {
      tally[shape === NOT_PLAIN ? otherShape(values[row] as string) : shape]++;
    });
    for (let row = 0; row < values.length && tally[WORD] <= mostWords; row++) {
      const value = values[row];
      if (typeof value !== "string") tally[shapeOf(value)]++;
      else if (value !== "" && opensWord(value, 0)) tally[WORD]++;
      else strings.add(row, value);
    }
    strings.finish();
    return tally;
  }

  override numbers(decimal: DecimalMark | undefined, readOther: OtherReader): Float64Array {
    const { values } = this;
    if (!this.onlyNumbers) return super.numbers(decimal, readOther);
    if (values instanceof Float64Array) return values;
    return ArrayBuffer.isView(values) ? new Float64Array(values as Float32Array) : copied(values as number[]);
  }
}

/** In workerd, several times as fast as the constructor or `set`. */
function copied(values: number[]): Float64Array {
  const numbers = new Float64Array(values.length);
  for (let row = 0, rows = values.length; row < rows; row++) numbers[row] = values[row];
  return numbers;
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
  if (values instanceof Float64Array) return hasNoInfinity(values);
  if (Array.isArray(values)) return areFiniteNumbers(values);
  return typeof firstOf(values) === "number" && hasNoInfinity(new Float64Array(values as Float32Array));
}
