// What `solve` and `reweight` share: from a setting to its distribution, or to the refusal that explains why there is none.
import { type Base, natsPerUnit } from "../information/proportions.ts";
import { count, plural } from "../phrases.ts";
import type { Warning } from "../refusal.ts";
import { caseWarnings } from "../table/names.ts";
import type { Host } from "../work/host.ts";
import type { Task } from "../work/task.ts";
import { absentLevelRefusal, explain } from "./conflict.ts";
import { unmix } from "./dependence.ts";
import { evaluateDual } from "./dual.ts";
import { problemOf } from "./features.ts";
import { fit } from "./fit.ts";
import { mentionWarnings } from "./mentions.ts";
import { centringOf, type Moment, momentsOf } from "./moments.ts";
import type { Bounds, Problem, Setting } from "./problem.ts";
import { type Rows, withRows } from "./rows.ts";
import { type Allocate, type Numbers, type Weights, weightsOf } from "./weights.ts";

export interface Distribution<Values extends Numbers = Numbers> {
  weights: Weights<Values>;
  /** In nats. */
  divergence: number;
  logNormalizer: number;
  moments: Moment[];
  diagnostics: { iterations: number; residual: number };
  warnings: Warning[];
}

export function distributionOf<Values extends Numbers>(
  setting: Setting,
  bounds: Bounds | undefined,
  base: Base | undefined,
  allocate: Allocate<Values>,
  host: Host,
): Task<Distribution<Values>> {
  const absent = absentLevelRefusal(setting);
  if (absent) throw absent;
  const problem = problemOf(setting, setting.plan.statements, bounds);
  return withRows(setting.sample, problem, host, (rows) => distributionOver(rows, setting, problem, base, allocate));
}

function* distributionOver<Values extends Numbers>(
  rows: Rows,
  setting: Setting,
  problem: Problem,
  base: Base | undefined,
  allocate: Allocate<Values>,
): Task<Distribution<Values>> {
  const solution = yield* fit(rows, problem);
  if ("blame" in solution) throw yield* explain(rows, setting, problem, solution.blame);
  const weights = yield* weightsOf(rows, solution, setting.total, allocate);
  const { point, first } = solution;
  const prior =
    problem.faces.length > 0 ? yield* evaluateDual(rows, { ...problem, faces: [] }, first.x, "none") : first;
  const { x, means } = unmix(solution.problem, point);
  const outcome = { problem, before: prior.means, means, x, natsPerUnit: natsPerUnit(base) };
  return {
    weights,
    // The prior's divergence from itself is only the rounding of its normalisation, which both share.
    divergence: Math.max(0, point.divergence - prior.divergence),
    logNormalizer: point.logNormalizer + setting.sample.logTotal + centringOf(setting, outcome),
    moments: momentsOf(setting, outcome),
    diagnostics: { iterations: solution.steps, residual: solution.residual },
    warnings: warningsOf(setting, weights),
  };
}

function warningsOf({ plan, sample }: Setting, { emptied }: Weights): Warning[] {
  const warnings = plan.warnings.concat(mentionWarnings(sample.mentions));
  const checked = new Set<string>();
  for (const { columns, source } of plan.margins) {
    columns.forEach((column, c) => {
      if (!checked.has(column))
        warnings.push(...caseWarnings(column, [...sample.margins[source].spellings[c].values()]));
      checked.add(column);
    });
  }
  if (emptied > 0) {
    const effect = `${plural(emptied, "row")} of ${count(sample.rows)} ${emptied === 1 ? "gets" : "get"} exactly 0`;
    warnings.push({ code: "boundary", message: `The targets are on the edge of what is possible, so ${effect}.` });
  }
  return warnings;
}
