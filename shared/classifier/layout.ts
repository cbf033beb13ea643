// What a survey of the data means for the model: its classes and features, and what the user should hear about them.
import { figure, list, plural, quote } from "../phrases.ts";
import { invalid, type Warning } from "../refusal.ts";
import { caseWarnings } from "../table/names.ts";
import { loneNumber } from "../table/spelling.ts";
import type { Dataset } from "../table/table.ts";
import type { Shape } from "./learner.ts";
import { type Header, type NumberColumn, numberFeatureCount } from "./model.ts";
import type { Moments } from "./moments.ts";
import type { Roles } from "./roles.ts";
import type { CategoryTally, Survey } from "./survey.ts";

/** Outside this range, the squares of a gradient are not finite, normal doubles. */
const WEIGHT_RANGE = 1e100;
/** A column leaks if it leaves no more than this share of the mistakes of always guessing the commonest class. */
const LEAK_MISTAKES = 0.05;
const FEWEST_REPEATS_TO_LEAK = 10;
const FEWEST_CLASSES_OF_A_QUANTITY = 20;

export function checkClasses({ classes }: Survey, label: string, prefix: string): void {
  if (classes.size < 2) {
    const found = classes.size === 0 ? "no class" : `only one class, ${quote([...classes.keys()][0])},`;
    const advice = "A classifier needs rows of two or more.";
    throw invalid(`${prefix}label`, `Column ${quote(label)} has ${found} in the rows that count. ${advice}`);
  }
  for (const [name, { weight }] of classes) {
    if (weight > 1 / WEIGHT_RANGE && weight < WEIGHT_RANGE) continue;
    const advice = "Rescale the weights, so that each class's sum is from 1e-100 to 1e100.";
    throw invalid(`${prefix}weight`, `The weights of class ${quote(name)} sum to ${figure(weight, 3)}. ${advice}`);
  }
}

export function layoutOf(found: Survey, roles: Roles, { names, path }: Dataset): Header {
  return {
    label: names[roles.label],
    classes: [...found.classes.keys()].sort(),
    numbers: found.numbers.map((moments, position) => numberColumn(names[roles.numbers[position]], moments, path)),
    categories: found.categories.map(({ levels, numeric }, position) => ({
      name: names[roles.categories[position]],
      levels: [...levels.keys()],
      numeric,
    })),
    texts: roles.texts.map((index) => names[index]),
  };
}

function numberColumn(name: string, { mean, deviation, missing }: Moments, path: string): NumberColumn {
  if (Number.isFinite(mean + deviation) && (deviation === 0 || deviation > 1e-290) && deviation < 1e290) {
    return { name, mean, deviation: deviation || 1, missing };
  }
  throw invalid(path, `The numbers in column ${quote(name)} are too extreme to standardise. Rescale them.`);
}

export function shapeOf(found: Survey, layout: Header): Shape {
  const numberCount = numberFeatureCount(layout);
  const levelRows = Int32Array.from(found.categories.flatMap(({ levels }) => [...levels.values()].map((l) => l.rows)));
  return {
    rows: found.rows,
    classCount: layout.classes.length,
    classWeights: Float64Array.from(layout.classes, (name) => found.classes.get(name)?.weight ?? 0),
    numberCount,
    levelCounts: layout.categories.map(({ levels }) => levels.length),
    levelRows,
    featureCount: numberCount + levelRows.length,
    textCount: layout.texts.length,
  };
}

export function unlabelledWarnings(rows: number, label: string): Warning[] {
  const message = `Left out ${plural(rows, "row")} with no label in column ${quote(label)}.`;
  return rows > 0 ? [{ code: "missing_label", message }] : [];
}

export function surveyWarnings(found: Survey, layout: Header): Warning[] {
  const warnings = [
    ...unlabelledWarnings(found.unlabelled, layout.label),
    ...caseWarnings(layout.label, layout.classes),
  ];
  for (const { name, levels } of layout.categories) {
    const present = levels.filter((level) => level !== null);
    warnings.push(...caseWarnings(name, present));
  }
  if (isQuantity(layout.classes, found.rows)) {
    const message =
      `Column ${quote(layout.label)} looks like a quantity, and each of its ${layout.classes.length} numbers became a class ` +
      "with no order. To predict an amount, first group it into a few bands.";
    warnings.push({ code: "continuous_label", message });
  }
  const leaking = layout.categories.filter((_, position) => leaks(found.categories[position], found));
  if (leaking.length > 0) {
    const message =
      `The label is all but given away by ${list(leaking.map(({ name }) => quote(name)))}. ` +
      'If such a column is not known before the label is, set it to "ignore" in "columns".';
    warnings.push({ code: "possible_leak", message });
  }
  return warnings;
}

/** Many numbers, which have fractions or seldom repeat. */
function isQuantity(classes: readonly string[], rows: number): boolean {
  if (classes.length < FEWEST_CLASSES_OF_A_QUANTITY) return false;
  const values = classes.map(loneNumber);
  return !values.includes(undefined) && (classes.length > rows / 2 || !values.every(Number.isInteger));
}

/** Each cancelled vote is a mistake of the best guess for its level. A level's first row proves nothing. */
function leaks({ levels }: CategoryTally, { rows, classes }: Survey): boolean {
  const repeats = rows - levels.size;
  if (repeats < Math.max(FEWEST_REPEATS_TO_LEAK, rows / 3)) return false;
  let mistakes = 0;
  for (const tally of levels.values()) mistakes += (tally.rows - tally.lead) / 2;
  let commonest = 0;
  for (const tally of classes.values()) commonest = Math.max(commonest, tally.rows);
  return mistakes <= LEAK_MISTAKES * repeats * (1 - commonest / rows);
}
