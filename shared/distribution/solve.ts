import { entropy } from "../information/entropy.ts";
import { type Base, natsPerUnit } from "../information/proportions.ts";
import { count } from "../phrases.ts";
import { invalid } from "../refusal.ts";
import { datasetOf, type Table } from "../table/table.ts";
import type { Host } from "../work/host.ts";
import type { Task } from "../work/task.ts";
import { type Distribution, distributionOf } from "./distribution.ts";
import { readSample } from "./sample.ts";
import { type Constraint, planOf } from "./statements.ts";
import { arrayOfDoubles } from "./weights.ts";

export interface SolveOptions {
  constraints?: readonly Constraint[];
  prior?: string | ArrayLike<number>;
  base?: Base;
}

export interface Solved extends Omit<Distribution, "weights"> {
  probabilities: number[];
  entropy: number;
  maxEntropy: number;
}

/** The distribution over a table's rows that meets the constraints with the least divergence from the prior. */
export function* solve(outcomes: Table, { constraints = [], prior, base }: SolveOptions, host: Host): Task<Solved> {
  const plan = yield* planOf(constraints, outcomes.names, host);
  if (typeof prior === "object" && prior.length !== outcomes.rows) {
    const sizes = `The prior has ${count(prior.length)} numbers, and there are ${count(outcomes.rows)} outcomes`;
    throw invalid("prior", `${sizes}. Give one number for each.`);
  }
  const from = typeof prior === "object" ? new Float64Array(prior) : prior;
  const sample = yield* readSample(datasetOf(outcomes), plan, { from, path: "prior" }, host);
  const found = yield* distributionOf({ plan, sample, total: 1 }, undefined, base, arrayOfDoubles, host);
  const probabilities = yield* host.load(found.weights.parts[0]);
  const maxEntropy = Math.log(outcomes.rows);
  // From a flat prior, the entropy is what the divergence leaves, unless that is so little that rounding shows.
  const left = maxEntropy - found.divergence;
  const unit = natsPerUnit(base);
  return {
    probabilities,
    entropy: (prior === undefined && left > 1 ? left : entropy(probabilities)) / unit,
    maxEntropy: maxEntropy / unit,
    divergence: found.divergence / unit,
    logNormalizer: found.logNormalizer / unit,
    moments: found.moments,
    diagnostics: found.diagnostics,
    warnings: found.warnings,
  };
}
