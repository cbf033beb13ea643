import assert from "node:assert/strict";
import { reweightRequest, solveRequest } from "../../../sdk/contracts/distribution.ts";
import { validate } from "../../../sdk/contracts/validate.ts";
import { reweight as reweightTask } from "../../../sdk/operations/reweight.ts";
import { solve as solveTask } from "../../../sdk/operations/solve.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { Host } from "../../../shared/work/host.ts";
import { runNow } from "../../../shared/work/task.ts";

export const solve = (request, host = new Host()) => runNow(solveTask(validate(solveRequest, request), host));
export const reweight = (request, host = new Host()) => runNow(reweightTask(validate(reweightRequest, request), host));

/** The answer, or the refusal. Any other error is thrown on. */
export function outcomeOf(call) {
  try {
    return call();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

export function refusalOf(call) {
  const outcome = outcomeOf(call);
  if (!(outcome instanceof Refusal)) throw new Error("Expected a refusal, and got an answer.");
  return outcome;
}

export const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
export const pathsOf = ({ issues }) => issues.map(({ path }) => path).sort();
export const sum = (values) => values.reduce((all, value) => all + value, 0);
export const range = (length, make) => Array.from({ length }, (_, i) => make(i));

export function expectNear(actual, expected, tolerance = 1e-9) {
  assert.equal(actual.length, expected.length);
  const worst = expected.reduce((most, value, i) => Math.max(most, Math.abs(value - actual[i])), 0);
  assert(worst <= tolerance, `[${actual.slice(0, 8)}] is ${worst} from [${expected.slice(0, 8)}]`);
}
