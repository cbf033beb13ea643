// Finds a model's columns in what a caller sent.
import { list, plural, quote } from "../phrases.ts";
import { invalid, type Warning } from "../refusal.ts";
import { nameFinder } from "../table/names.ts";
import type { Levels, Table } from "../table/table.ts";
import type { Host } from "../work/host.ts";
import type { Task } from "../work/task.ts";
import type { CategoryColumn, Model } from "./model.ts";
import { findLevel, type Input } from "./scorer.ts";

export interface Inputs {
  rows: number;
  /** The same object each time, filled anew. */
  at(row: number): Input;
  warnings: Warning[];
}

const WORK_PER_CELL = 15;

export function columnNames({ numbers, categories, texts }: Model): string[] {
  return [...[...numbers, ...categories].map(({ name }) => name), ...texts];
}

/** Where each of the `needed` columns is among `names`. */
export function locateColumns(needed: string[], names: readonly string[], path: string): number[] {
  const indices = needed.map(nameFinder(names));
  const absent = needed.filter((_, position) => indices[position] < 0);
  if (absent.length === 0) return indices;
  const wanted = `${absent.length > 1 ? "columns" : "column"} ${list(absent.map(quote))}`;
  const given = names.length > 0 ? `has only ${list(names.map(quote))}` : "has no column";
  throw invalid(path, `The model needs the ${wanted}, and "${path}" ${given}. Give null where a value is not known.`);
}

/** Refuses bare strings for any model but one whose only column is text. */
export function checkTakesStrings(model: Model, path: string): void {
  if (model.texts.length === 1 && model.numbers.length + model.categories.length === 0) return;
  const names = columnNames(model).map(quote);
  const retrain = names.length === 1 ? `, or train with "columns": { ${names[0]}: "text" }` : "";
  const advice = `Give rows with ${list(names)}${retrain}.`;
  throw invalid(path, `A bare string is an input only for a model whose one column is text. ${advice}`);
}

export function inputsOfStrings(model: Model, strings: readonly unknown[], path: string): Inputs {
  checkTakesStrings(model, path);
  const bad = strings.findIndex((text) => typeof text !== "string" && text !== null);
  if (bad >= 0) throw invalid(`${path}.${bad}`, `Input ${bad + 1} is not a string. Give all strings, or all rows.`);
  const at = (row: number): Input => ({ numbers: [], levels: [], texts: [(strings[row] as string | null) ?? ""] });
  return { rows: strings.length, at, warnings: [] };
}

export function* inputsOfTable(model: Model, table: Table, host: Host): Task<Inputs> {
  const columns = locateColumns(columnNames(model), table.names, table.path).map((index) => table.column(index));
  yield* host.claim(8 * table.rows * columns.length, "the inputs' columns");
  let next = 0;
  const numbers = model.numbers.map(() => columns[next++].numbers());
  const categories = model.categories.map((column) => matchLevels(column, columns[next++].levels(column.numeric)));
  const texts = model.texts.map(() => columns[next++].texts());
  yield* host.spend(WORK_PER_CELL * table.rows * columns.length);
  const input: Input = { numbers: [], levels: [], texts: [] };
  const at = (row: number): Input => {
    for (let j = 0; j < numbers.length; j++) input.numbers[j] = numbers[j][row];
    for (let j = 0; j < categories.length; j++) input.levels[j] = categories[j].known[categories[j].codes[row] + 1];
    for (let j = 0; j < texts.length; j++) input.texts[j] = texts[j][row];
    return input;
  };
  return { rows: table.rows, at, warnings: categories.flatMap(({ warnings }) => warnings) };
}

/** `known[code + 1]` is the model's level for a code. */
function matchLevels(
  column: CategoryColumn,
  { codes, names }: Levels,
): { codes: Int32Array; known: number[]; warnings: Warning[] } {
  const known = [null, ...names].map((level) => findLevel(column, level));
  let rows = 0;
  for (let row = 0; row < codes.length; row++) if (known[codes[row] + 1] < 0) rows++;
  if (rows === 0) return { codes, known, warnings: [] };
  const unseen: (string | null)[] = names.filter((_, code) => known[code + 1] < 0);
  if (known[0] < 0 && codes.includes(-1)) unseen.unshift(null);
  return { codes, known, warnings: [unseenWarning(column, unseen, rows)] };
}

export function unseenWarning({ name }: CategoryColumn, levels: (string | null)[], rows: number): Warning {
  const unseen = levels.map((level) => (level === null ? "a missing cell" : quote(level)));
  const message = `Training never saw ${list(unseen, "or")} in column ${quote(name)}, which adds nothing in ${plural(rows, "row")}.`;
  return { code: "unseen_level", message };
}

/** The work of scoring one input. */
export function workOf(model: Model, input: Input): number {
  const characters = input.texts.reduce((sum, text) => sum + text.length, 0);
  const columns = input.numbers.length + input.levels.length;
  return 200 + 100 * characters + (30 + columns + characters / 2) * model.classes.length;
}
