import { type Base, natsPerUnit } from "../information/proportions.ts";
import { count, figure } from "../phrases.ts";
import { invalid, type Warning } from "../refusal.ts";
import type { Dataset } from "../table/table.ts";
import type { Host, Kept } from "../work/host.ts";
import type { Task } from "../work/task.ts";
import { type Distribution, distributionOf } from "./distribution.ts";
import { addMatch, type Match } from "./match.ts";
import type { Bounds } from "./problem.ts";
import { readSample, type Sample } from "./sample.ts";
import { type Constraint, planOf } from "./statements.ts";
import { statedTotal } from "./totals.ts";
import type { Weights } from "./weights.ts";

export interface ReweightOptions {
  constraints?: readonly Constraint[];
  weight?: string;
  match?: Match;
  bounds?: Partial<Bounds>;
  total?: number;
  base?: Base;
}

export interface ReweightSummary extends Omit<Distribution, "weights" | "logNormalizer"> {
  total: number;
  effectiveSampleSize: number;
  designEffect: number;
}

export interface Reweighted {
  summary: ReweightSummary;
  /** For each part of the dataset, in order. */
  weights: Kept<Float64Array>[];
}

/** Beyond this, or its inverse, the weights themselves overflow or lose their digits. */
const LARGEST_TOTAL = 1e300;
/** A few rows carry most of the weight, once all are worth less than this share of as many equal rows. */
const CONCENTRATED = 0.2;
/** Among fewer rows than this, it is no news that one carries half of the weight. */
const FEWEST_ROWS_TO_WARN = 5;

/** The row weights that meet the targets with the least divergence from the base weights. */
export function* reweight(data: Dataset, options: ReweightOptions, host: Host): Task<Reweighted> {
  const { constraints = [], weight, match, base } = options;
  const { min = 0, max = Infinity } = options.bounds ?? {};
  if (min > max) throw invalid("bounds.min", `In bounds, "min" is ${min} and "max" is ${max}. Swap them.`);
  const plan = yield* planOf(constraints, data.names, host);
  const stated = statedTotal(plan, options.total, weight !== undefined);
  if (match) yield* addMatch(plan, match, data.names, host);
  const sample = yield* readSample(data, plan, { from: weight, path: "weight" }, host);
  const total = stated ?? sample.total;
  if (!(total >= 1 / LARGEST_TOTAL && total <= LARGEST_TOTAL)) {
    throw invalid("total", `The weights would sum to ${figure(total, 3)}. Give a "total" from 1e-300 to 1e300.`);
  }

  const found = yield* distributionOf(
    { plan, sample, total },
    boundsThatMatter({ min, max }, sample),
    base,
    (rows) => new Float64Array(rows),
    host,
  );
  const effectiveSampleSize = Math.min(1 / found.weights.sumOfSquares, sample.rows);
  const summary = {
    total,
    effectiveSampleSize,
    designEffect: sample.rows / effectiveSampleSize,
    divergence: found.divergence / natsPerUnit(base),
    moments: found.moments,
    diagnostics: found.diagnostics,
    warnings: found.warnings.concat(concentrationWarnings(found.weights, sample)),
  };
  return { summary, weights: found.weights.parts };
}

/** A cap that lets the lightest cell take all the weight can never bind. */
function boundsThatMatter({ min, max }: Bounds, { logLightest, logTotal }: Sample): Bounds | undefined {
  const cap = Math.log(max) + logLightest >= logTotal ? Infinity : max;
  return min > 0 || cap < Infinity ? { min, max: cap } : undefined;
}

function concentrationWarnings({ sumOfSquares, heaviest }: Weights, { countedRows }: Sample): Warning[] {
  const concentrated = 1 / sumOfSquares < CONCENTRATED * countedRows || heaviest > 0.5;
  if (!concentrated || countedRows < FEWEST_ROWS_TO_WARN) return [];
  const message =
    `A few rows carry most of the weight: the ${count(countedRows)} rows are worth ${figure(1 / sumOfSquares, 3)} ` +
    `equal ones, and the heaviest carries ${figure(100 * heaviest, 2)}%. Estimates will be noisy; "bounds" or fewer targets would help.`;
  return [{ code: "concentrated", message }];
}
