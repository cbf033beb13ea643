import type * as z from "zod";
import { solve as solveTable } from "../../shared/distribution/solve.ts";
import type { Host } from "../../shared/work/host.ts";
import type { Task } from "../../shared/work/task.ts";
import type { solveAnswer, solveRequest } from "../contracts/distribution.ts";
import { readTable } from "../tables/read.ts";
import { claimAnswer } from "./answer-values.ts";

export function* solve(request: z.output<typeof solveRequest>, host: Host): Task<z.output<typeof solveAnswer>> {
  const outcomes = yield* readTable(request.outcomes, { path: "outcomes", csv: request.csv }, host);
  yield* claimAnswer(outcomes.rows, "probabilities", host);
  return yield* solveTable(outcomes, request, host);
}
