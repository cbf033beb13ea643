// Applies a model in process, one input at a time. It brings no validator, CSV parser, kernel or training code with it.
import { modelFromDocument } from "../shared/classifier/document.ts";
import { checkTakesStrings, columnNames, locateColumns, unseenWarning } from "../shared/classifier/inputs.ts";
import type { Model } from "../shared/classifier/model.ts";
import { type Prediction, type PredictOptions, predictor } from "../shared/classifier/predict.ts";
import { findLevel, type Input } from "../shared/classifier/scorer.ts";
import { quote } from "../shared/phrases.ts";
import { invalid, type Warning } from "../shared/refusal.ts";
import { didYouMean, tidy } from "../shared/table/names.ts";
import { publicError } from "./refusals.ts";
import { cellLevel, cellNumber, cellText } from "./tables/cell.ts";

export type { PredictOptions };

export interface LonePrediction extends Prediction {
  /** Only where there are any: `unseen_level`. */
  warnings?: Warning[];
}

export interface LoadedModel {
  readonly classes: readonly string[];
  /** The columns that an input must have. */
  readonly columns: readonly string[];
  /** Answers as `classify` does for one input: a row, or a string where the model's only column is text. */
  predict(input: string | object, options?: PredictOptions): LonePrediction;
}

const OPTIONS = new Map<string, [expected: string, holds: (value: number) => boolean]>([
  ["top", ["a whole number, 1 or more", (top) => Number.isInteger(top) && top >= 1]],
  ["coverage", ["a number between 0 and 1", (coverage) => Number.isFinite(coverage) && coverage > 0 && coverage < 1]],
  ["explain", ["true or false", (explain) => typeof explain === "boolean"]],
  ["base", ['"e" or a number above 1', (base) => String(base) === "e" || (Number.isFinite(base) && base > 1)]],
]);

/** Checks a model document, as `train` returns it, and makes it ready to use. */
export function loadModel(document: object): LoadedModel {
  const model = withPublicErrors(() => modelFromDocument(document));
  const columns = columnNames(model);
  return {
    classes: [...model.classes],
    columns: [...columns],
    predict: (input, options = {}) =>
      withPublicErrors(() => {
        const warnings: Warning[] = [];
        const prediction = predictor(model, checked(options))(inputOf(model, columns, input, warnings));
        return warnings.length > 0 ? { ...prediction, warnings } : prediction;
      }),
  };
}

function withPublicErrors<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw publicError(error);
  }
}

function checked(options: PredictOptions): PredictOptions {
  for (const [key, value] of Object.entries(options)) {
    const rule = OPTIONS.get(key);
    if (!rule) throw invalid(key, `There is no option ${quote(key)}.${didYouMean(key, [...OPTIONS.keys()])}`);
    if (value !== undefined && !rule[1](value)) throw invalid(key, `"${key}" must be ${rule[0]}.`);
  }
  return options;
}

function inputOf(model: Model, columns: string[], input: unknown, warnings: Warning[]): Input {
  if (typeof input === "string") {
    checkTakesStrings(model, "input");
    return { numbers: [], levels: [], texts: [input] };
  }
  if (typeof input !== "object" || input === null || Array.isArray(input)) {
    throw invalid("input", "Expected one input: an object with the model's columns, or a string.");
  }
  const cells = cellsOf(input as Record<string, unknown>, columns);
  let position = -1;
  const next = <Value>(read: (cell: unknown) => Value | undefined, expected: string): Value => {
    const value = read(cells[++position]);
    if (value !== undefined) return value;
    const text = cellText(cells[position]);
    const found = text === undefined ? "a nested value" : quote(text);
    throw invalid(
      "input",
      `Column ${quote(columns[position])} must hold ${expected}, or null if it is missing. It has ${found}.`,
    );
  };
  return {
    numbers: model.numbers.map(() => next(cellNumber, "a finite number")),
    levels: model.categories.map((column) => {
      const level = next((cell) => cellLevel(cell, column.numeric), "a level");
      const index = findLevel(column, level);
      if (index < 0) warnings.push(unseenWarning(column, [level], 1));
      return index;
    }),
    texts: model.texts.map(() => next(cellText, "a string")),
  };
}

function cellsOf(row: Record<string, unknown>, columns: string[]): unknown[] {
  if (columns.every((name) => Object.hasOwn(row, name))) return columns.map((name) => row[name]);
  const keys = Object.keys(row);
  return locateColumns(columns, keys.map(tidy), "input").map((index) => row[keys[index]]);
}
