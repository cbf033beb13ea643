import * as z from "zod";
import { constraint, marginColumns, reweightConstraint } from "./constraints.ts";
import { AMOUNTS_SCHEMA, base, bulk, faultInAmounts, listOf, strict, unbounded, warnings } from "./parts.ts";
import { csvOptions, table } from "./table.ts";

const prior = bulk<string | ArrayLike<number>>(
  (value) => (typeof value === "string" ? undefined : faultInAmounts(value)),
  {
    anyOf: [{ type: "string" }, AMOUNTS_SCHEMA],
    description:
      "A column's name, or one number for each outcome, in any scale. The answer stays as near it as it can.",
  },
);

export const solveRequest = strict({
  outcomes: table.describe("One row for each thing that can happen."),
  constraints: listOf(constraint).optional().describe("What is known."),
  prior: prior.optional(),
  base,
  csv: csvOptions.optional(),
}).meta({ id: "SolveRequest" });

const moment = z
  .object({
    constraint: z.union([z.int(), z.literal("match")]).describe("The constraint's position in the request."),
    column: z.string().optional().describe("For `match`: the column or expression."),
    level: z.array(z.string()).optional().describe("For a margin: the level of each of its columns."),
    target: z.number().optional().describe("What `equals` asked for, after any rescaling."),
    before: z.number().nullable().describe("The value under the prior."),
    achieved: z.number().nullable().describe("The value in the answer."),
    multiplier: z.number().describe("Its Lagrange multiplier; 0 for a range that does not bind."),
  })
  .meta({ id: "Moment" });

const moments = z.array(moment).describe("One entry for each constraint, and for a margin one for each level.");

const diagnostics = z
  .object({
    iterations: z.int().describe("Steps that the optimiser took."),
    residual: z.number().describe("The largest miss of a hard constraint, as a share of its quantity's range."),
  })
  .meta({ id: "Diagnostics" });

export const solveAnswer = z
  .object({
    probabilities: z.array(z.number()).describe("One for each outcome, in their order."),
    entropy: z.number(),
    maxEntropy: z.number().describe("The upper bound of the entropy: log of the number of outcomes."),
    divergence: unbounded("From the normalised prior."),
    logNormalizer: z.number().describe("p[i] = prior[i] * base^(sum_j multiplier[j] * g_j(i) - logNormalizer)."),
    moments,
    diagnostics,
    warnings,
  })
  .meta({ id: "SolveAnswer" });

const match = strict({
  data: table.describe("The table to resemble."),
  columns: listOf(
    z.union([z.string(), strict({ shares: marginColumns })], 'Expected an expression, or { "shares": column }.'),
  ).describe("Expressions whose means to meet. A category column, or one written `{ shares }`, has its shares met."),
  weight: z.string().optional().describe("That table's weight column."),
}).meta({ id: "Match", description: "Entropy balancing: take the targets from another table." });

export const reweightFields = {
  constraints: listOf(reweightConstraint).optional().describe("What is known about the population."),
  weight: z.string().optional().describe("The column of base weights."),
  match: match.optional(),
  bounds: strict({ min: z.number().min(0).optional(), max: z.number().positive().optional() })
    .optional()
    .describe("Limits on each row's ratio of new weight to base weight, the base weights first scaled to `total`."),
  total: z
    .number()
    .positive()
    .optional()
    .describe("The sum of the weights. By default that of `counts`, else of `weight`, else the number of rows."),
  as: z
    .string()
    .min(1)
    .max(200)
    .optional()
    .describe('In a CSV answer, the name of the new column: "final_weight" by default.'),
  base,
  csv: csvOptions.optional(),
};

export const reweightRequest = strict({ data: table.describe("The sample."), ...reweightFields }).meta({
  id: "ReweightRequest",
});

export const reweightSummary = z
  .object({
    total: z.number().describe("The sum of the weights."),
    effectiveSampleSize: z.number().describe("(sum w)² / sum w²."),
    designEffect: z.number().describe("Rows over the effective sample size."),
    divergence: unbounded("From the normalised base weights."),
    moments,
    diagnostics,
    warnings,
  })
  .meta({ id: "ReweightSummary" });

export const reweightAnswer = z
  .object({ weights: z.array(z.number()).describe("One for each row, in their order."), ...reweightSummary.shape })
  .meta({ id: "ReweightAnswer" });
