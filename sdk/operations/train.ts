import type * as z from "zod";
import { documentOf, type ModelDocument } from "../../shared/classifier/document.ts";
import { type Trained, train as trainOn } from "../../shared/classifier/train.ts";
import { invalid } from "../../shared/refusal.ts";
import { datasetOf } from "../../shared/table/table.ts";
import type { Host } from "../../shared/work/host.ts";
import type { Task } from "../../shared/work/task.ts";
import type { fitRequest, trainRequest } from "../contracts/classifier.ts";
import { readTable } from "../tables/read.ts";

export type TrainAnswer = Omit<Trained, "model"> & { model: ModelDocument };

/** Gives the model itself, for a caller that stores or applies it. `prefix` starts the path of every issue. */
export function* trainModel(request: z.output<typeof fitRequest>, host: Host, prefix = ""): Task<Trained> {
  const table = yield* readTable(request.data, { path: `${prefix}data`, csv: request.csv }, host);
  return yield* trainOn(datasetOf(table), request, host, prefix);
}

export function* train(request: z.output<typeof trainRequest>, host: Host): Task<TrainAnswer> {
  for (const key of ["name", "public"] as const) {
    if (request[key] === undefined) continue;
    throw invalid(
      key,
      `"${key}" is for a stored model, and local mode stores nothing. Keep the model that it returns.`,
    );
  }
  const { model, report, warnings } = yield* trainModel(request, host);
  return { model: documentOf(model), report, warnings };
}
