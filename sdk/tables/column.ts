import { quote } from "../../shared/phrases.ts";
import { invalid, type Refusal } from "../../shared/refusal.ts";
import { type DecimalMark, evidentNumber, spelledNumber } from "../../shared/table/spelling.ts";
import type { Column, Levels, Table } from "../../shared/table/table.ts";
import { cellLevel, cellNumber, cellText, type NumberReader } from "./cell.ts";
import { remembering } from "./remembering.ts";
import { COMMA, POINT, shapeOf, type Tally, UNCLEAR_COMMA, UNCLEAR_POINT, WORD } from "./tally.ts";
import type { Verdict } from "./verdicts.ts";

/** One column's cells as they came, with the loops that depend on how they are held. */
export interface Cells {
  at(row: number): unknown;
  /** May stop once it has met more than `mostWords` words. */
  tally(mostWords: number): Tally;
  /** Reads plain numbers itself, and asks `readOther` about every other cell. */
  numbers(decimal: DecimalMark | undefined, readOther: (cell: unknown, row: number) => number): Float64Array;
  /** The different cells in order of first appearance, and each row's index among them. */
  distinct(): { codes: Int32Array; values: unknown[] };
}

/** A value's number among those seen, counted in order of first appearance. */
export function codeIn<Value>(known: Map<Value, number>, value: Value): number {
  const code = known.get(value);
  return code ?? known.set(value, known.size).size - 1;
}

/** Cells read under their column's verdict. */
export class TypedColumn implements Column {
  readonly name: string;
  private readonly table: Table;
  private readonly cells: Cells;
  private readonly verdict: () => Verdict;

  constructor(table: Table, name: string, cells: Cells, verdict: () => Verdict) {
    this.table = table;
    this.name = name;
    this.cells = cells;
    this.verdict = verdict;
  }

  get numeric(): boolean {
    return this.verdict().numeric;
  }

  numbers(): Float64Array {
    const { numeric, decimal } = this.verdict();
    const read = numberReader(decimal);
    return this.cells.numbers(decimal, (cell, row) => {
      const number = cellNumber(cell, read);
      const strayTruth = numeric && (number === 0 || number === 1) && shapeOf(cell) === WORD;
      if (number === undefined || strayTruth) throw this.notANumber(row);
      return number;
    });
  }

  levels(marksAreMissing = this.numeric): Levels {
    const { numeric, decimal } = this.verdict();
    const read = numeric ? numberReader(decimal) : undefined;
    const { codes, values } = this.cells.distinct();
    const codeOfName = new Map<string, number>();
    const merged = values.map((value, code) => {
      const name = cellLevel(value, marksAreMissing, read);
      if (name === undefined) throw this.notACell(codes.indexOf(code));
      return name === null ? -1 : codeIn(codeOfName, name);
    });
    if (codeOfName.size < values.length) for (let row = 0; row < codes.length; row++) codes[row] = merged[codes[row]];
    return { codes, names: [...codeOfName.keys()] };
  }

  texts(): string[] {
    return Array.from({ length: this.table.rows }, (_, row) => {
      const text = cellText(this.cells.at(row));
      if (text === undefined) throw this.notACell(row);
      return text;
    });
  }

  private notANumber(row: number): Refusal {
    const cell = this.cells.at(row);
    const text = cellText(cell);
    if (text === undefined) return this.notACell(row);
    return invalid(this.table.path, `${this.place(row)} has ${quote(text)}, ${whyNoNumber(shapeOf(cell))}`);
  }

  private notACell(row: number): Refusal {
    const what = Array.isArray(this.cells.at(row)) ? "a list" : "a nested value";
    const advice = "A cell is a string, a number, true, false or null: give each value a column of its own.";
    return invalid(this.table.path, `${this.place(row)} has ${what}. ${advice}`);
  }

  private place(row: number): string {
    return `In ${this.table.path}, column ${quote(this.name)}, ${this.table.rowName(row)}`;
  }
}

function numberReader(decimal: DecimalMark | undefined): NumberReader {
  return remembering(decimal ? (text) => spelledNumber(text, decimal) : evidentNumber);
}

function whyNoNumber(shape: number): string {
  if (shape === UNCLEAR_POINT || shape === UNCLEAR_COMMA) {
    return 'whose mark may stand before decimals or between thousands. Set csv.decimal to "." or ",".';
  }
  if (shape === POINT || shape === COMMA) {
    return "whose decimal mark is not that of the column. Write all its numbers one way, or set csv.decimal.";
  }
  return "which is not a finite number. Write a number with no unit or word, or leave the cell empty if it is missing.";
}
