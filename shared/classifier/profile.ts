// All that a column's kind depends on, in bounded memory. It comes out the same however the rows are cut into parts.
import { mix } from "../random.ts";
import { isCode } from "../table/spelling.ts";
import type { Column, Levels } from "../table/table.ts";
import { beginningOf } from "./beginning.ts";
import { addHash, countOf, type Distinct, noneDistinct } from "./distinct.ts";
import { hashText } from "./repeats.ts";

export type Profile = NumberProfile | WordProfile;

export interface NumberProfile {
  numeric: true;
  /** Gone once the column cannot be a row counter. */
  counter?: Counter;
  /** Only where it was asked for, since it takes every cell. */
  values?: Values;
}

/** Whole numbers, none of them twice. */
interface Counter {
  present: number;
  least: number;
  greatest: number;
  widestSpan: number;
  /** A bit for each number round the first. */
  seen: Uint8Array;
  first?: number;
}

interface Values {
  present: number;
  whole: boolean;
  unixTimes: boolean;
  distinct: Distinct;
}

export interface WordProfile {
  numeric: false;
  present: number;
  hasCode: boolean;
  /** The beginnings of the different cells with the least hashes, in the order of those. */
  cells: string[];
  hashes: number[];
  /** Once there are more than `cells` holds. */
  distinct?: Distinct;
}

const CELLS_KEPT = 200;
const CHARACTERS_KEPT = 200;
/** A counter may have been shuffled, and may have lost some rows: it spans at most this many numbers for each. */
const COUNTER_SPAN = 1.5;
const MOST_SEEN_BYTES = 2 ** 20;

/** `rows` are those of the whole dataset. */
export function emptyProfile(numeric: boolean, rows: number, withValues: boolean): Profile {
  if (!numeric) return { numeric, present: 0, hasCode: false, cells: [], hashes: [] };
  const widestSpan = COUNTER_SPAN * rows;
  const seen = new Uint8Array(Math.min(Math.ceil((2 * widestSpan) / 8), MOST_SEEN_BYTES));
  return {
    numeric,
    counter: { present: 0, least: Infinity, greatest: -Infinity, widestSpan, seen },
    values: withValues ? { present: 0, whole: true, unixTimes: true, distinct: noneDistinct() } : undefined,
  };
}

/** Whether no further rows could change it. */
export function isSettled(profile: Profile): boolean {
  return profile.numeric && !profile.counter && !profile.values;
}

export function profileBytes(profile: Profile): number {
  if (profile.numeric) return (profile.counter?.seen.length ?? 0) + (profile.values?.distinct.length ?? 0);
  return profile.cells.reduce((sum, cell) => sum + 32 + 2 * cell.length, profile.distinct?.length ?? 0);
}

export function differentWords({ cells, distinct }: WordProfile): number {
  return distinct ? Math.max(countOf(distinct), cells.length + 1) : cells.length;
}

export function addCells(profile: Profile, column: Column): void {
  if (!profile.numeric) addWords(profile, column.levels());
  else addNumbers(profile, column.numbers());
}

function addNumbers(profile: NumberProfile, numbers: Float64Array): void {
  if (profile.counter && !goesOnCounting(profile.counter, numbers)) profile.counter = undefined;
  if (profile.values) addValues(profile.values, numbers);
}

function goesOnCounting(counter: Counter, numbers: Float64Array): boolean {
  const { seen } = counter;
  for (let i = 0; i < numbers.length; i++) {
    const value = numbers[i];
    if (Number.isNaN(value)) continue;
    counter.present++;
    counter.first ??= value;
    if (value < counter.least) counter.least = value;
    if (value > counter.greatest) counter.greatest = value;
    const span = counter.greatest - counter.least + 1;
    if (!Number.isInteger(value) || span < counter.present || span > counter.widestSpan) return false;
    const place = value - counter.first + 4 * seen.length;
    if (place < 0 || place >= 8 * seen.length) continue;
    const bit = 1 << (place & 7);
    if (seen[place >> 3] & bit) return false;
    seen[place >> 3] |= bit;
  }
  return true;
}

function addValues(values: Values, numbers: Float64Array): void {
  const halves = new Int32Array(numbers.buffer, numbers.byteOffset, 2 * numbers.length);
  for (let i = 0; i < numbers.length; i++) {
    const value = numbers[i];
    if (Number.isNaN(value)) continue;
    values.present++;
    values.whole &&= Number.isInteger(value);
    values.unixTimes &&= couldBeUnixTime(value);
    addHash(values.distinct, mix(mix(halves[2 * i]) + halves[2 * i + 1]));
  }
}

/** In seconds or milliseconds, from 1990 to 2100. */
function couldBeUnixTime(value: number): boolean {
  const seconds = value > 1e11 ? value / 1000 : value;
  return seconds >= 6.3e8 && seconds <= 4.1e9;
}

function addWords(profile: WordProfile, { codes, names }: Levels): void {
  let present = 0;
  for (let i = 0; i < codes.length; i++) if (codes[i] >= 0) present++;
  profile.present += present;
  profile.hasCode ||= names.some(isCode);
  for (const name of names) addWord(profile, name);
}

function addWord(profile: WordProfile, name: string): void {
  const { cells, hashes } = profile;
  const hash = hashText(name, 0);
  if (profile.distinct) addHash(profile.distinct, hash);
  let place = hashes.length;
  while (place > 0 && hashes[place - 1] > hash) place--;
  if (hashes[place - 1] === hash || (place === CELLS_KEPT && profile.distinct)) return;
  hashes.splice(place, 0, hash);
  cells.splice(place, 0, beginningOf(name, CHARACTERS_KEPT));
  if (hashes.length <= CELLS_KEPT) return;
  if (!profile.distinct) {
    profile.distinct = noneDistinct();
    for (const kept of hashes) addHash(profile.distinct, kept);
  }
  hashes.pop();
  cells.pop();
}
