// A model as JSON. docs/model-format.md describes it.
import { invalid } from "../refusal.ts";
import { fromBase64, toBase64 } from "./base64.ts";
import { vectorCount } from "./learner.ts";
import {
  assembleModel,
  type Calibration,
  type CategoryColumn,
  FORMAT,
  type Header,
  headerOf,
  type Model,
  type NumberColumn,
  numberFeatureCount,
} from "./model.ts";
import { checkTextSection } from "./text/section.ts";

export type ModelDocument = { [Key in keyof Header]: Header[Key] } & {
  format: number;
  intercepts: number[];
  weights: string;
  text?: string;
  checksum: number;
};

type Fields = Record<string, unknown>;
/** Refuses the document unless the condition holds. */
type Need = (holds: unknown, field: string, expected: string) => asserts holds;

/** With weights within this, and features within `LARGEST_FEATURE`, every score is finite. */
const LARGEST_WEIGHT = 1e100;

export function documentOf(model: Model): ModelDocument {
  const weights = new Uint8Array(model.weights.buffer, model.weights.byteOffset, model.weights.byteLength);
  return {
    format: FORMAT,
    ...headerOf(model),
    intercepts: Array.from(model.intercepts),
    weights: toBase64(weights),
    ...(model.text && { text: toBase64(model.text.bytes) }),
    checksum: checksumOf(weights, model.text?.bytes),
  };
}

/** 32-bit FNV-1a, over the weights and then the text section. */
export function checksumOf(weights: Uint8Array, text: Uint8Array = new Uint8Array()): number {
  let hash = 0x811c9dc5 | 0;
  for (const bytes of [weights, text]) {
    for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  }
  return hash >>> 0;
}

/** Checks every part of a caller's document. The model shares nothing with it. */
export function modelFromDocument(document: unknown, path = "model"): Model {
  const need: Need = (holds, field, expected) => {
    if (holds) return;
    const advice = "Pass the document exactly as train returned it, or train again.";
    throw invalid(`${path}.${field}`, `The model document is damaged: "${field}" must be ${expected}. ${advice}`);
  };
  const fields = fieldsOf(document);
  checkFormat(fields, path);
  const header = readHeader(fields, need);
  const vectors = vectorCount(header.classes.length);
  const features = header.categories.reduce((sum, { levels }) => sum + levels.length, numberFeatureCount(header));

  const { intercepts } = fields;
  need(isListOf(intercepts, isWeight) && intercepts.length === vectors, "intercepts", `${vectors} finite numbers`);
  const bytes = decoded(fields.weights);
  need(bytes?.length === 8 * features * vectors, "weights", `${features * vectors} doubles in base64`);
  const weights = new Float64Array(bytes.buffer, 0, features * vectors);
  need(weights.every(isWeight), "weights", "finite");
  const text = decoded(fields.text);
  if (header.texts.length > 0) need(text, "text", "the text section in base64");
  else need(fields.text === undefined, "text", "absent from a model with no text column");
  need(fields.checksum === checksumOf(bytes, text), "checksum", 'that of "weights" and "text"');
  const fault = text && checkTextSection(text, { vectors });
  need(fault === undefined, "text", `a sound text section (${fault})`);
  return assembleModel(header, Float64Array.from(intercepts), weights, text);
}

function checkFormat({ format, model }: Fields, path: string): void {
  if (format === FORMAT) return;
  if (Number.isInteger(format) && (format as number) > FORMAT) {
    const advice = "Update maxent-edge, or train the model again here.";
    throw invalid(`${path}.format`, `The model has format ${format}, newer than this release's ${FORMAT}. ${advice}`);
  }
  const advice = model ? 'Pass only the "model" of train\'s answer.' : 'Pass the "model" that train returned.';
  throw invalid(`${path}.format`, `This is not a model document: it has no "format": ${FORMAT}. ${advice}`);
}

function readHeader(fields: Fields, need: Need): Header {
  const { label, classes, numbers, categories, texts, calibration } = fields;
  need(isString(label), "label", "a column's name");
  need(
    isListOf(classes, isString) && classes.length > 1 && allDiffer(classes),
    "classes",
    "two or more different names",
  );
  need(isListOf(numbers, isNumberColumn), "numbers", "a list of { name, mean, deviation, missing }");
  need(
    isListOf(categories, isCategoryColumn),
    "categories",
    "a list of { name, levels, numeric }, with no level twice",
  );
  need(isListOf(texts, isString), "texts", "a list of names");
  const names = [...[...numbers, ...categories].map(({ name }) => name), ...texts];
  need(names.length > 0 && allDiffer(names), "numbers", 'with "categories" and "texts", one or more different columns');
  need(calibration === undefined || isCalibration(calibration), "calibration", "{ rows, probabilities }, ascending");
  return {
    label,
    classes: [...classes],
    numbers: numbers.map(({ name, mean, deviation, missing }) => ({ name, mean, deviation, missing })),
    categories: categories.map(({ name, levels, numeric }) => ({ name, levels: [...levels], numeric })),
    texts: [...texts],
    calibration: calibration && { rows: calibration.rows, probabilities: [...calibration.probabilities] },
  };
}

function isNumberColumn(value: unknown): value is NumberColumn {
  const { name, mean, deviation, missing } = fieldsOf(value);
  return isString(name) && isNumber(mean) && isNumber(deviation) && deviation > 0 && typeof missing === "boolean";
}

function isCategoryColumn(value: unknown): value is CategoryColumn {
  const { name, levels, numeric } = fieldsOf(value);
  const isLevel = (level: unknown): level is string | null => level === null || isString(level);
  return isString(name) && isListOf(levels, isLevel) && allDiffer(levels) && typeof numeric === "boolean";
}

function isCalibration(value: unknown): value is Calibration {
  const { rows, probabilities } = fieldsOf(value);
  if (!Number.isSafeInteger(rows) || !isListOf(probabilities, isNumber)) return false;
  const ascending = probabilities.every((p, j) => p >= (probabilities[j - 1] ?? 0) && p <= 1);
  return ascending && probabilities.length > 0 && probabilities.length <= (rows as number);
}

function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}

function decoded(value: unknown): Uint8Array | undefined {
  return isString(value) ? fromBase64(value) : undefined;
}

/** Unlike `every`, `findIndex` also visits the holes of a sparse array. */
function isListOf<Item>(value: unknown, isItem: (item: unknown) => item is Item): value is Item[] {
  return Array.isArray(value) && value.findIndex((item) => !isItem(item)) < 0;
}

function isString(value: unknown): value is string {
  return typeof value === "string";
}

function isNumber(value: unknown): value is number {
  return Number.isFinite(value);
}

function isWeight(value: unknown): value is number {
  return typeof value === "number" && Math.abs(value) <= LARGEST_WEIGHT;
}

function allDiffer(items: unknown[]): boolean {
  return new Set(items).size === items.length;
}
