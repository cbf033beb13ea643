// Tells what a column holds, from its name and its profile.
import { isMeasurement, isMissingMark, spelledNumber } from "../table/spelling.ts";
import type { Column } from "../table/table.ts";
import { countOf } from "./distinct.ts";
import { differentWords, type NumberProfile, type Profile, type WordProfile } from "./profile.ts";

export type Kind = "number" | "category" | "text" | "ignore";

export interface Guess {
  kind: Exclude<Kind, "ignore">;
  /** What the column looks like, where that makes it useless to learn from. */
  useless?: "an identifier" | "a timestamp" | "a row counter";
}

/** In fewer rows, cells are often all different by chance. */
const FEWEST_ROWS_TO_IGNORE = 50;
/** The share of different cells from which a column names rows instead of describing them. */
const NEARLY_ALL = 0.95;
/** As many sizes as "16 GB" and "32 GB" may come in, and still be levels. */
const MOST_MEASURED_LEVELS = 12;

// These three match the lower-case words of a name.
/** Whole numbers under such a name stand for things, and have no order. */
const CODE_NAME = /^id |\b(id|zip|(zip|post|postal)?code|(customer|user|account|order|product)id)$/;
/** Under such a name they may also count things, so they identify only where they hardly repeat. */
const SERIAL_NAME = /\b(no|nr|number|key|(tele)?phone)$/;
const TIME_NAME = /time|date|epoch|created|updated|\b(at|ts)$/;

/** In digits, or with an English month and perhaps a weekday. */
const DATE =
  /^(\d{1,4}[./-]\d\d?[./-]\d{1,4}|([a-z]+,? )?(\d\d?[ -])?(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*\.?[ -](\d\d?,? )?\d{2,4})$/i;
const DATE_AND_TIME =
  /^(?=.*\d{4}|\d\d?[./-]\d\d?[./-]\d\d)(.{6,20}|(\p{L}+,? ){1,2}\d\d?,? \d{4} at)[T\s]\d\d?:\d\d.{0,25}( \(.+\))?$/u;
/** Scripts that put no spaces between words: Thai, Lao, Tibetan, Burmese, Khmer, kana and Han. */
const UNSPACED = /[\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]/g;
const LETTER = /[A-Za-z\u00c0-\uffff]/;

/** Whether its name hints at codes or times, so that a guess needs the profile's `values`. */
export function mayNameRows({ name, numeric }: Column): boolean {
  const words = numeric ? wordsOf(name) : "";
  return CODE_NAME.test(words) || SERIAL_NAME.test(words) || TIME_NAME.test(words);
}

/** `alone`: there is no other column to learn from. */
export function guessKind(name: string, profile: Profile, rows: number, alone: boolean): Guess {
  return profile.numeric ? guessOfNumbers(name, profile, rows) : guessOfWords(name, profile, rows, alone);
}

function guessOfNumbers(name: string, { values, counter }: NumberProfile, rows: number): Guess {
  if (rows < FEWEST_ROWS_TO_IGNORE) return { kind: "number" };
  if (values) {
    const words = wordsOf(name);
    const differ = values.present > 0 && countOf(values.distinct) >= NEARLY_ALL * values.present;
    if (differ && values.unixTimes && TIME_NAME.test(words)) return { kind: "number", useless: "a timestamp" };
    const coded = values.whole && CODE_NAME.test(words);
    const serial = values.whole && SERIAL_NAME.test(words);
    if (differ && (coded || serial)) return { kind: "number", useless: "an identifier" };
    if (coded) return { kind: "category" };
  }
  const counts = counter && counter.present >= NEARLY_ALL * rows;
  return counts ? { kind: "number", useless: "a row counter" } : { kind: "number" };
}

/** "customerID" and "Customer_Id" are both "customer id". */
function wordsOf(name: string): string {
  return name
    .replace(/(?<=[a-z])(?=[A-Z])|[\s_.-]+/g, " ")
    .trim()
    .toLowerCase();
}

function guessOfWords(name: string, profile: WordProfile, rows: number, alone: boolean): Guess {
  const { present, cells } = profile;
  if (present === 0) return { kind: "category" };
  const different = differentWords(profile);
  const variety = different / present;
  const mayIgnore = rows >= FEWEST_ROWS_TO_IGNORE;
  const identifies = present >= FEWEST_ROWS_TO_IGNORE && variety >= NEARLY_ALL;
  const nearlyAllMatch = (pattern: RegExp): boolean =>
    cells.filter((cell) => pattern.test(cell)).length >= NEARLY_ALL * cells.length;

  if (nearlyAllMatch(DATE_AND_TIME)) return { kind: "category", useless: mayIgnore ? "a timestamp" : undefined };
  if (nearlyAllMatch(DATE)) return { kind: "category", useless: identifies ? "a timestamp" : undefined };
  // Reading it as numbers refuses it, and says how to write it: as levels, "39.1 mm" would lose its meaning.
  if (different > MOST_MEASURED_LEVELS && areMeasurements(cells)) return { kind: "number" };
  // So too where a word such as "unknown" fills many cells among numbers.
  if (areQuantities(cells) && !profile.hasCode && !CODE_NAME.test(wordsOf(name))) return { kind: "number" };
  const words = cells.reduce((sum, cell) => sum + wordCount(cell), 0) / cells.length;
  if (readsAsText(words, different, variety, alone)) return { kind: "text" };
  // Single words that hardly repeat, such as first names, can be learnt from only by their spelling.
  const spelled = different >= 20 || cells.some((cell) => cell.includes(" ") || cell.search(UNSPACED) >= 0);
  if (alone && variety > 0.75 && spelled && !cells.some((cell) => /\d/.test(cell))) return { kind: "text" };
  return identifies ? { kind: "category", useless: "an identifier" } : { kind: "category" };
}

/** Numbers with one unit, as opposed to codes such as "12A" and "14C". */
function areMeasurements(cells: string[]): boolean {
  const measured = cells.filter(isMeasurement);
  const units = new Set(measured.map((cell) => cell.replace(/^[^A-Za-z]*/, "")));
  const spelledOut = units.size === 1 || measured.some((cell) => /[\s.]/.test(cell));
  return spelledOut && measured.length + cells.filter(isMissingMark).length >= NEARLY_ALL * cells.length;
}

/** Of different cells: so a word counts once, however often it comes. */
function areQuantities(cells: string[]): boolean {
  const numbers = cells.filter((cell) => (spelledNumber(cell, ".") ?? spelledNumber(cell, ",")) !== undefined);
  return numbers.length > MOST_MEASURED_LEVELS && numbers.length >= NEARLY_ALL * cells.length;
}

/** The longer the cells, the less variety it takes: "New York" is a level unless hardly any cell repeats. */
function readsAsText(words: number, different: number, variety: number, alone: boolean): boolean {
  if (words < 1.5) return false;
  if (words < 3) return (variety > 0.75 && (alone || different > 10)) || (alone && different > 50);
  return alone || variety > (different > 20 ? 0.25 : 0.5) || different > (words < 6 ? 50 : 10);
}

/** Two characters of a script without spaces count as a word. */
function wordCount(cell: string): number {
  const spaced = cell.replace(UNSPACED, "");
  return (cell.length - spaced.length) / 2 + spaced.split(/\s+/).filter((word) => LETTER.test(word)).length;
}
