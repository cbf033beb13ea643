// The API's operations in process: the same requests, answers and errors, with no server and no size limits.
import type { Trained } from "./client/maxent.ts";
import type { CsvAnswer } from "./client/transport.ts";
import { classifyRequest, evaluateRequest, trainRequest } from "./contracts/classifier.ts";
import { describeRequest } from "./contracts/description.ts";
import { reweightRequest, solveRequest } from "./contracts/distribution.ts";
import { measureRequest } from "./contracts/information.ts";
import type * as Api from "./generated/types.ts";
import { joinCsv, type LocalOptions, runInProcess } from "./in-process.ts";
import { classifyAsCsv, classify as classifyTask } from "./operations/classify.ts";
import { describeTable as describeTask, type TableDescription } from "./operations/describe.ts";
import { evaluate as evaluateTask } from "./operations/evaluate.ts";
import { measure as measureTask } from "./operations/measure.ts";
import { reweightAsCsv, reweight as reweightTask } from "./operations/reweight.ts";
import { solve as solveTask } from "./operations/solve.ts";
import { train as trainTask } from "./operations/train.ts";

export type { Progress } from "../shared/work/host.ts";
export * from "./client/error-exports.ts";
export type * from "./generated/types.ts";
export type { ColumnDescription, TableDescription } from "./operations/describe.ts";
export * from "./predict.ts";
export type { CsvAnswer, LocalOptions, Trained };

/** The maximum-entropy distribution over a table of outcomes. */
export function solve(request: Api.SolveRequest, options?: LocalOptions): Promise<Api.SolveAnswer> {
  return runInProcess(solveRequest, solveTask, request, options);
}

/** Row weights that make a sample meet known targets: raking and entropy balancing. */
export function reweight(request: Api.ReweightRequest, options?: LocalOptions): Promise<Api.ReweightAnswer> {
  return runInProcess(reweightRequest, reweightTask, request, options);
}

/** As `reweight`, answering with your rows and their weights as CSV. */
export function reweightCsv(request: Api.ReweightRequest, options?: LocalOptions): Promise<CsvAnswer> {
  return runInProcess(reweightRequest, reweightAsCsv, request, options).then(joinCsv);
}

/** Entropy, its upper bound, cross entropy and divergence. */
export function measure(request: Api.MeasureRequest, options?: LocalOptions): Promise<Api.MeasureAnswer> {
  return runInProcess(measureRequest, measureTask, request, options);
}

/** Fits a maximum-entropy classifier on number, category and text columns. */
export function train(request: Api.FitRequest, options?: LocalOptions): Promise<Trained<Api.ModelDocument>> {
  return runInProcess(trainRequest, trainTask, request, options) as Promise<Trained<Api.ModelDocument>>;
}

/** Class probabilities for new inputs. For one input at a time, `loadModel` is quicker. */
export function classify(request: Api.ClassifyRequest, options?: LocalOptions): Promise<Api.ClassifyAnswer> {
  return runInProcess(classifyRequest, classifyTask, request, options);
}

/** As `classify`, answering with your rows and their predictions as CSV. */
export function classifyCsv(request: Api.ClassifyRequest, options?: LocalOptions): Promise<CsvAnswer> {
  return runInProcess(classifyRequest, classifyAsCsv, request, options).then(joinCsv);
}

/** Scores a model on labelled rows, or anyone's predicted probabilities. */
export function evaluate(request: Api.EvaluateRequest, options?: LocalOptions): Promise<Api.EvaluateAnswer> {
  return runInProcess(evaluateRequest, evaluateTask, request, options);
}

/** A table's columns and levels as the other operations read them, for building a form. */
export function describeTable(
  request: { data: Api.Table; csv?: Api.CsvOptions },
  options?: LocalOptions,
): Promise<TableDescription> {
  return runInProcess(describeRequest, describeTask, request, options);
}
