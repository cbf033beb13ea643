import { MISSING, WORD } from "../../../shared/kernels/assembly/shapes.ts";
import { count, quote } from "../../../shared/phrases.ts";
import { invalid } from "../../../shared/refusal.ts";
import { shapeOf } from "../tally.ts";

const TOTAL = /^(?:(?:grand )?totals?|sum|summe|gesamt|totaal|totale|totalt|summa|итого|合計|合计)\s?:?$/i;
/** Longer than any word above, with its padding. */
const LONGEST_TOTAL = 20;
const LOWER_CASE = 0x20;
const LETTER_G = 103;
const LETTER_S = 115;
const LETTER_T = 116;

/** The end of the rows read so far. */
export interface Ending {
  row: string[];
  line: number;
  /** Rows that start with a word for a total. Where there are several, it is a level like any other. */
  totals: number;
}

export function startsWithTotal(row: string[]): boolean {
  const first = row[0] || (row.find((cell) => cell !== "") as string);
  return first.length <= LONGEST_TOTAL && mayOpenTotal(first.charCodeAt(0)) && TOTAL.test(first.trim());
}

/** This is asked of every row, and most are settled by one character. */
function mayOpenTotal(character: number): boolean {
  const letter = character | LOWER_CASE;
  return character <= 32 || character > 127 || letter === LETTER_G || letter === LETTER_S || letter === LETTER_T;
}

/** A sheet's last row of sums would count as one more row of data, and a very large one. */
export function refuseTotals({ row, line, totals }: Ending, path: string): void {
  if (totals !== 1 || !startsWithTotal(row)) return;
  const [word, ...others] = row.filter((cell) => shapeOf(cell) !== MISSING);
  if (others.length === 0 || others.some((cell) => shapeOf(cell) === WORD)) return;
  const advice = "Remove it; or, if it is a row like the others, move it up.";
  throw invalid(path, `In ${path}, the last row (line ${count(line)}) is a row of totals, ${quote(word)}. ${advice}`);
}
