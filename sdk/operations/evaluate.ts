import type * as z from "zod";
import { evaluate as evaluateModel } from "../../shared/classifier/evaluate.ts";
import type { Model } from "../../shared/classifier/model.ts";
import { scorePredictions } from "../../shared/information/score-predictions.ts";
import type { Scores } from "../../shared/information/scorecard.ts";
import type { Warning } from "../../shared/refusal.ts";
import type { Host } from "../../shared/work/host.ts";
import type { Task } from "../../shared/work/task.ts";
import type { evaluateRequest } from "../contracts/classifier.ts";
import { readTable } from "../tables/read.ts";
import { givenModel } from "./given-model.ts";

/** `stored` is the model that the request names. */
export function* evaluate(
  request: z.output<typeof evaluateRequest>,
  host: Host,
  stored?: Model,
): Task<Scores & { warnings: Warning[] }> {
  const { data, classes = [], probabilities = [], labels = [], penalty, base, csv } = request;
  if (data === undefined) return yield* scorePredictions({ classes, probabilities, labels, penalty, base }, host);
  const model = yield* givenModel(request.model, stored, host);
  const table = yield* readTable(data, { path: "data", csv }, host);
  return yield* evaluateModel(model, table, { penalty, base }, host);
}
