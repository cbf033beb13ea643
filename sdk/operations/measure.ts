import type * as z from "zod";
import { measure as measureDistributions } from "../../shared/information/measure.ts";
import type { Host } from "../../shared/work/host.ts";
import { checkLimit } from "../../shared/work/limits.ts";
import type { Task } from "../../shared/work/task.ts";
import type { measureAnswer, measureRequest } from "../contracts/information.ts";

const BYTES_PER_VALUE = 12;
const WORK_PER_VALUE = 30;

export function* measure(request: z.output<typeof measureRequest>, host: Host): Task<z.output<typeof measureAnswer>> {
  const values = request.p.length + (request.q?.length ?? 0);
  checkLimit(host.limits, "cells", values, "numbers", "p");
  yield* host.claim(BYTES_PER_VALUE * values, "the distributions");
  yield* host.spend(WORK_PER_VALUE * values);
  return measureDistributions(request);
}
