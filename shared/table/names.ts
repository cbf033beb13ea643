import { list, quote } from "../phrases.ts";
import { invalid, type Warning } from "../refusal.ts";
import { isCode, loneNumber } from "./spelling.ts";

const NOT_ASCII = /[^\0-\x7f]/;
const NO_BREAK_SPACE = /[\u00a0\u202f]/g;
const IDLE_ENDING = /\.$|\.0+$|(?<=^-?\d{1,20}\.\d{0,20}[1-9])0+$/;
const ZERO_WIDTH_SPACE = "\u200b";

/** The form in which names and levels are kept and compared. */
export function tidy(name: string): string {
  if (!NOT_ASCII.test(name)) return name.trim();
  return name.replace(NO_BREAK_SPACE, " ").replaceAll(ZERO_WIDTH_SPACE, "").trim().normalize("NFC");
}

function caseless(name: string): string {
  return name.toUpperCase().toLowerCase();
}

/** Equal for names that differ only in letter case, and for two spellings of a number (`1,50` and `1.5`). */
function looseForm(name: string): string {
  const number = isCode(name) ? undefined : loneNumber(name);
  return number === undefined ? caseless(name) : String(number);
}

/** Each level that differs from an earlier one only by case, width, a final full stop or zeros after a point. */
export function lookalikes(levels: readonly string[]): [first: string, later: string][] {
  const firstSpelling = new Map<string, string>();
  const pairs: [string, string][] = [];
  for (const level of levels) {
    const form = caseless(NOT_ASCII.test(level) ? level.normalize("NFKC") : level).replace(IDLE_ENDING, "");
    const first = firstSpelling.get(form);
    if (first === undefined) firstSpelling.set(form, level);
    else pairs.push([first, level]);
  }
  return pairs;
}

/** A warning that names the levels of a column that look like slips for one another, if there are any. */
export function caseWarnings(column: string, levels: readonly string[]): Warning[] {
  const pairs = lookalikes(levels).map(([first, later]) => `${quote(later)} beside ${quote(first)}`);
  if (pairs.length === 0) return [];
  const message =
    `Column ${quote(column)} has levels that differ only by case, width, a full stop or final zeros. They are kept apart: ${list(pairs)}. ` +
    "If they mean the same, spell them alike.";
  return [{ code: "levels_differ_by_case", message }];
}

export const SEVERAL_FIT = -2;

/** Finds a name among tidy `names`: exactly, or else loosely. -1 where none fits, and `SEVERAL_FIT` where more do. */
export function nameFinder(names: readonly string[]): (name: string) => number {
  const exact = new Map(names.map((name, index) => [name, index]));
  let loose: Map<string, number> | undefined;
  return (name) => {
    const found = exact.get(name) ?? exact.get(tidy(name));
    if (found !== undefined) return found;
    if (!loose) {
      loose = new Map();
      for (const [index, known] of names.entries()) {
        const form = looseForm(known);
        loose.set(form, loose.has(form) ? SEVERAL_FIT : index);
      }
    }
    return loose.get(looseForm(tidy(name))) ?? -1;
  };
}

/** Those of tidy `names` that `name` could loosely mean. */
export function looseFits(names: readonly string[], name: string): string[] {
  const form = looseForm(tidy(name));
  return names.filter((known) => looseForm(known) === form);
}

/** The index of a column that a request names at `path`. */
export function findColumn(names: readonly string[], name: string, path: string): number {
  const exact = names.indexOf(name);
  const index = exact >= 0 ? exact : nameFinder(names)(name);
  if (index >= 0) return index;
  const hint = didYouMean(name, names) || ` The columns are ${list(names.map(quote))}.${layoutHint(names)}`;
  throw invalid(path, `There is no column ${quote(name)}.${hint}`);
}

/** Names that look like a title or like data are the sign of a file whose header was not found. */
function layoutHint(names: readonly string[]): string {
  const odd = names.length === 1 || names.some((name) => /^column \d+$/.test(name) || loneNumber(name) !== undefined);
  return odd ? " In CSV, the header must name them: where it was not found, set csv.headerRow or csv.delimiter." : "";
}

/** ` Did you mean "price"?`, or "" where no known name is near. */
export function didYouMean(name: string, known: readonly string[]): string {
  const { nearest, distance } = nearestName(name, known);
  return distance <= Math.max(1, Math.min(name.length, 60) / 3) ? ` Did you mean ${quote(nearest)}?` : "";
}

export function nearestName(name: string, known: readonly string[]): { nearest: string; distance: number } {
  const start = (text: string): string => text.slice(0, 60).toLowerCase();
  let best = { nearest: "", distance: Infinity };
  for (const candidate of known.slice(0, 2000)) {
    const distance = editDistance(start(name), start(candidate));
    if (distance < best.distance) best = { nearest: candidate, distance };
  }
  return best;
}

/** Insertions, deletions, substitutions and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  let twoBack: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1])
        row[j] = Math.min(row[j], twoBack[j - 2] + 1);
    }
    twoBack = previous;
    previous = row;
  }
  return previous[b.length];
}
