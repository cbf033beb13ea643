import { COMMA, POINT, UNCLEAR_COMMA, UNCLEAR_POINT, WORD } from "../../shared/kernels/assembly/shapes.ts";
import { quote } from "../../shared/phrases.ts";
import { invalid, type Refusal } from "../../shared/refusal.ts";
import { type DecimalMark, evidentNumber, spelledNumber } from "../../shared/table/spelling.ts";
import type { Column, Levels } from "../../shared/table/table.ts";
import { checkLimit } from "../../shared/work/limits.ts";
import { cellLevel, cellNumber, cellText, type NumberReader } from "./cell.ts";
import { type Cells, codeIn, type Distinct } from "./cells.ts";
import { memoized } from "./memoized.ts";
import type { Source } from "./source-table.ts";
import { shapeOf } from "./tally.ts";

/** A string, its entry in a Map, and its place in two arrays. */
const BYTES_PER_LEVEL = 100;
/** A column with more levels is not remembered, since their names were not claimed. */
const MOST_LEVELS_REMEMBERED = 1000;

/** Cells read under their column's verdict. */
export class TypedColumn implements Column {
  readonly name: string;
  private readonly source: Source;
  private readonly field: number;
  private readonly cells: Cells;

  constructor(source: Source, field: number, name: string) {
    this.name = name;
    this.source = source;
    this.field = field;
    this.cells = source.cells(field);
  }

  get numeric(): boolean {
    return this.source.verdicts.of(this.field).numeric;
  }

  numbers(): Float64Array {
    const { readings } = this.source.remembered;
    const numbers = readings?.[this.field]?.numbers ?? this.readNumbers();
    if (readings) readings[this.field] = { numbers };
    return numbers;
  }

  levels(marksAreMissing = this.numeric): Levels {
    const { readings } = this.source.remembered;
    const known = readings?.[this.field];
    if (known?.levels && known.marksAreMissing === marksAreMissing) return known.levels;
    const levels = this.readLevels(marksAreMissing);
    if (readings && levels.names.length <= MOST_LEVELS_REMEMBERED) readings[this.field] = { levels, marksAreMissing };
    return levels;
  }

  texts(): string[] {
    return Array.from({ length: this.source.rows }, (_, row) => {
      const text = cellText(this.cells.at(row));
      if (text === undefined) throw this.notACell(row);
      return text;
    });
  }

  private readNumbers(): Float64Array {
    const { numeric, decimal } = this.source.verdicts.of(this.field);
    const read = numberReader(decimal);
    return this.cells.numbers(decimal, (cell, row) => {
      const number = cellNumber(cell, read);
      const strayTruth = numeric && (number === 0 || number === 1) && shapeOf(cell) === WORD;
      if (number === undefined || strayTruth) throw this.notANumber(row);
      return number;
    });
  }

  private readLevels(marksAreMissing: boolean): Levels {
    const { numeric, decimal } = this.source.verdicts.of(this.field);
    const read = numeric && marksAreMissing ? numberReader(decimal) : undefined;
    const distinct = this.distinct();
    const levelOfValue = distinct.values.map((value, code) => {
      const level = cellLevel(value, marksAreMissing, read);
      if (level === undefined) throw this.notACell(distinct.codes.indexOf(code));
      return level;
    });
    return merged(distinct, levelOfValue);
  }

  /** Nobody can claim for the levels before they are counted, so counting stops where memory would end. */
  private distinct(): Distinct {
    const { host, path } = this.source;
    const most = Math.floor((host.limits.memory - host.memory) / BYTES_PER_LEVEL);
    const distinct = this.cells.distinct(most);
    const needed = distinct ? 0 : host.memory + (most + 1) * BYTES_PER_LEVEL;
    const what = `bytes of memory or more (the different cells of column ${quote(this.name)})`;
    checkLimit(host.limits, "memory", needed, what, path);
    return distinct as Distinct;
  }

  private notANumber(row: number): Refusal {
    const cell = this.cells.at(row);
    const text = cellText(cell);
    if (text === undefined) return this.notACell(row);
    return invalid(this.source.path, `${this.place(row)} has ${quote(text)}, ${whyNoNumber(shapeOf(cell))}`);
  }

  private notACell(row: number): Refusal {
    const what = Array.isArray(this.cells.at(row)) ? "a list" : "a nested value";
    const advice = "A cell is a string, a number, true, false or null: give each value a column of its own.";
    return invalid(this.source.path, `${this.place(row)} has ${what}. ${advice}`);
  }

  private place(row: number): string {
    return `In ${this.source.path}, column ${quote(this.name)}, ${this.source.rowName(row)}`;
  }
}

/** Joins the cells that name one level, and takes out the missing ones. */
function merged({ values, codes }: Distinct, levelOfValue: (string | null)[]): Levels {
  const names: string[] = [];
  // Cells that are their own names differ already, and a Map of them would double the memory.
  const known = levelOfValue.every((level, code) => level === null || level === values[code]) ? undefined : new Map();
  const newCodes = Int32Array.from(levelOfValue, (level) => {
    if (level === null) return -1;
    const code = known ? codeIn(known, level) : names.length;
    names[code] = level;
    return code;
  });
  if (names.length === values.length) return { codes, names };
  const recoded = new Int32Array(codes.length);
  for (let row = 0, rows = codes.length; row < rows; row++) recoded[row] = newCodes[codes[row]];
  return { codes: recoded, names };
}

function numberReader(decimal: DecimalMark | undefined): NumberReader {
  return memoized(decimal ? (text) => spelledNumber(text, decimal) : evidentNumber);
}

function whyNoNumber(shape: number): string {
  if (shape === UNCLEAR_POINT || shape === UNCLEAR_COMMA) {
    return 'whose mark may stand before decimals or between thousands. Set csv.decimal to "." or ",".';
  }
  if (shape === POINT || shape === COMMA) {
    return "whose decimal mark is not that of the column. Write all its numbers one way, or set csv.decimal.";
  }
  return (
    "which is not a finite number. Write a number with no unit or word, or leave the cell empty if it is missing. " +
    'If the column holds levels, constrain its "shares", or to train make it a "category" in "columns".'
  );
}
