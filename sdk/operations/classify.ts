import type * as z from "zod";
import { classify as classifyInputs, forEachInput } from "../../shared/classifier/classify.ts";
import { inputsOfStrings, inputsOfTable } from "../../shared/classifier/inputs.ts";
import type { Model } from "../../shared/classifier/model.ts";
import { type Prediction, predictor } from "../../shared/classifier/predict.ts";
import type { Input } from "../../shared/classifier/scorer.ts";
import { invalid, type Warning } from "../../shared/refusal.ts";
import type { Host } from "../../shared/work/host.ts";
import type { Task } from "../../shared/work/task.ts";
import type { classifyRequest } from "../contracts/classifier.ts";
import { readTable, type SourceTable } from "../tables/read.ts";
import { checkNewColumns, writeCsv } from "../tables/write.ts";
import { givenModel } from "./given-model.ts";
import { trainModel } from "./train.ts";

type ClassifyRequest = z.output<typeof classifyRequest>;

const BYTES_PER_STRING = 32;

/** `stored` is the model that the request names. */
export function* classify(
  request: ClassifyRequest,
  host: Host,
  stored?: Model,
): Task<{ predictions: Prediction[]; warnings: Warning[] }> {
  const source = areStrings(request.inputs) ? request.inputs : yield* readInputs(request.inputs, request, host);
  const { model, warnings } = yield* modelFor(request, stored, host);
  const inputs = Array.isArray(source)
    ? inputsOfStrings(model, source, "inputs")
    : yield* inputsOfTable(model, source, host);
  const predictions = yield* classifyInputs(model, inputs, request, host);
  return { predictions, warnings: [...warnings, ...inputs.warnings] };
}

/** The inputs as they came, each with its prediction, that label's probability, and any set and reasons. */
export function* classifyAsCsv(
  request: ClassifyRequest,
  host: Host,
  stored?: Model,
): Task<{ chunks: Iterable<string>; warnings: Warning[] }> {
  const strings = areStrings(request.inputs) ? request.inputs : undefined;
  const names = newColumnNames(request);
  let table = strings ? undefined : yield* readInputs(request.inputs, request, host);
  if (table) checkNewColumns(table.names, names);
  const { model, warnings } = yield* modelFor(request, stored, host);
  const inputs = table ? yield* inputsOfTable(model, table, host) : inputsOfStrings(model, strings ?? [], "inputs");
  table ??= yield* readInputs({ [model.texts[0]]: strings }, request, host);

  yield* host.claim(16 * inputs.rows, "the predictions");
  const labels = new Array<string>(inputs.rows);
  const probabilities = new Float64Array(inputs.rows);
  const lists = names.slice(2).map((): string[] => []);
  const predict = predictor(model, { top: 1, coverage: request.coverage, explain: request.explain });
  let unclaimed = 0;
  const add = (input: Input, row: number): void => {
    const { label, probability, set, reasons } = predict(input);
    labels[row] = label;
    probabilities[row] = probability;
    if (lists.length === 0) return;
    const items = [set, reasons?.map(({ feature }) => feature)].filter((list) => list !== undefined);
    for (const [position, list] of items.entries()) {
      lists[position].push(list.join(" | "));
      unclaimed += BYTES_PER_STRING + 2 * lists[position][row].length;
    }
  };
  const makeRoom = (): Task<void> => {
    const bytes = unclaimed;
    unclaimed = 0;
    return host.claim(bytes, "the sets and reasons");
  };
  yield* forEachInput(model, inputs, host, add, makeRoom);
  const added = [labels, probabilities, ...lists].map((values, position) => ({ name: names[position], values }));
  return { chunks: writeCsv(table, added), warnings: [...warnings, ...inputs.warnings] };
}

function areStrings(inputs: ClassifyRequest["inputs"]): inputs is unknown[] {
  if (!Array.isArray(inputs) || inputs.length === 0) return false;
  return typeof (inputs.find((input) => input !== null) ?? "") === "string";
}

function readInputs(inputs: ClassifyRequest["inputs"], { csv }: ClassifyRequest, host: Host): Task<SourceTable> {
  if (typeof inputs === "string" && !/[\r\n]/.test(inputs)) {
    const advice = 'To classify one text, put it in an array: ["my text"].';
    throw invalid(
      "inputs",
      `A string in "inputs" is read as CSV, and this one has no rows under its header. ${advice}`,
    );
  }
  return readTable(inputs, { path: "inputs", csv }, host);
}

function* modelFor(
  request: ClassifyRequest,
  stored: Model | undefined,
  host: Host,
): Task<{ model: Model; warnings: Warning[] }> {
  if (!request.train) return { model: yield* givenModel(request.model, stored, host), warnings: [] };
  const { model, warnings } = yield* trainModel(request.train, host, "train.");
  return { model, warnings };
}

function newColumnNames({ as, coverage, explain }: ClassifyRequest): string[] {
  const { prediction = "prediction", probability = "probability" } =
    typeof as === "string" ? { prediction: as, probability: `${as}_probability` } : (as ?? {});
  const names = [prediction, probability];
  if (coverage !== undefined) names.push(`${prediction}_set`);
  if (explain) names.push(`${prediction}_reasons`);
  return names;
}
