import type * as z from "zod";
import { type Reweighted, reweight as reweightRows } from "../../shared/distribution/reweight.ts";
import type { Warning } from "../../shared/refusal.ts";
import { type Dataset, datasetOf } from "../../shared/table/table.ts";
import type { Host } from "../../shared/work/host.ts";
import type { Task } from "../../shared/work/task.ts";
import type { reweightAnswer, reweightRequest } from "../contracts/distribution.ts";
import { readTable } from "../tables/read.ts";
import { checkNewColumns, writeCsv } from "../tables/write.ts";
import { claimAnswer, plainArray } from "./answer-values.ts";

type Request = z.output<typeof reweightRequest>;

export function* reweight(request: Request, host: Host): Task<z.output<typeof reweightAnswer>> {
  const table = yield* readTable(request.data, { path: "data", csv: request.csv }, host);
  yield* claimAnswer(table.rows, "weights", host);
  const { summary, weights } = yield* reweightDataset(request, datasetOf(table), host);
  return { weights: plainArray(yield* host.load(weights[0])), ...summary };
}

/** The caller's rows as they came, with their new weights. */
export function* reweightAsCsv(request: Request, host: Host): Task<{ chunks: Iterable<string>; warnings: Warning[] }> {
  const table = yield* readTable(request.data, { path: "data", csv: request.csv }, host);
  const name = weightColumnName(request, table.names);
  yield* claimAnswer(table.rows, "weights", host);
  const { summary, weights } = yield* reweightDataset(request, datasetOf(table), host);
  return { chunks: writeCsv(table, [{ name, values: yield* host.load(weights[0]) }]), warnings: summary.warnings };
}

/** Reads each part of `data` once, and leaves each part's weights in a block that the host keeps. */
export function* reweightDataset(request: Omit<Request, "data">, data: Dataset, host: Host): Task<Reweighted> {
  const { match, csv } = request;
  const table = match && (yield* readTable(match.data, { path: "match.data", csv }, host));
  return yield* reweightRows(data, { ...request, match: table && { ...match, table } }, host);
}

/** The name of the new column in a CSV answer. Refuses one that is taken. */
export function weightColumnName({ as = "final_weight" }: Pick<Request, "as">, names: readonly string[]): string {
  checkNewColumns(names, [as]);
  return as;
}
