import * as z from "zod";
import { bulk, type Fault, inOneForm, isRecord, listOf, strict } from "./parts.ts";

const given = z.string().optional().describe("A condition, such as `regime == 'bear'`, within which this holds.");

const uncertainty = z
  .number()
  .positive()
  .optional()
  .describe("Makes `equals` soft: the divergence in nats is charged (achieved - equals)² / (2 uncertainty²).");

const target = {
  equals: z.number().optional().describe("The value that it must have."),
  min: z.number().optional().describe("The least that it may be."),
  max: z.number().optional().describe("The most that it may be."),
  uncertainty,
  given,
};

function withTarget<Shape extends z.ZodRawShape>(
  shape: Shape,
  id: string,
  description: string,
): z.ZodObject<Shape & typeof target, z.core.$strict> {
  return inOneForm(
    strict({ ...shape, ...target }),
    [
      { needs: ["equals"], bars: ["min", "max"] },
      { needs: ["min"], bars: ["equals", "uncertainty"] },
      { needs: ["max"], bars: ["equals", "uncertainty"] },
    ],
    'Give either "equals" (with "uncertainty", if it is soft), or "min" and/or "max".',
    { id, description },
  );
}

export interface LevelTargets {
  readonly [level: string]: number | LevelTargets;
}

const MOST_CROSSED_COLUMNS = 8;

function faultInLevelTargets(value: unknown, depth = 1): Fault | undefined {
  if (!isRecord(value)) return { message: 'Expected a number for each level, as in { "F": 0.51, "M": 0.49 }.' };
  for (const [level, entry] of Object.entries(value)) {
    if (typeof entry === "number" && Number.isFinite(entry) && entry >= 0) continue;
    const fault =
      isRecord(entry) && depth < MOST_CROSSED_COLUMNS
        ? faultInLevelTargets(entry, depth + 1)
        : { message: "Expected a number, 0 or more." };
    if (fault) return { path: [level, ...(fault.path ?? [])], message: fault.message };
  }
  return undefined;
}

const levelTargets = bulk<LevelTargets>(faultInLevelTargets, {
  id: "LevelTargets",
  description: "A number for every level that occurs, nested one deeper for each further column.",
  type: "object",
  additionalProperties: { anyOf: [{ type: "number", minimum: 0 }, { $ref: "#/components/schemas/LevelTargets" }] },
});

export const marginColumns = z
  .union([z.string(), listOf(z.string())], "Expected a column's name, or an array of names.")
  .refine(
    (names) => typeof names === "string" || (names.length >= 1 && names.length <= MOST_CROSSED_COLUMNS),
    `A margin crosses 1 to ${MOST_CROSSED_COLUMNS} columns.`,
  )
  .describe("A column, or several for a cross margin.");

const expression = z.string().describe("A column, or an expression such as `log(x)`.");

const mean = withTarget({ mean: expression }, "MeanConstraint", "The expectation of an expression.");

const probability = withTarget(
  { probability: z.string().describe("A condition, such as `price >= 3`.") },
  "ProbabilityConstraint",
  "The probability of a condition; so also a quantile.",
);

const variance = withTarget(
  { variance: expression },
  "VarianceConstraint",
  "A variance. It needs a hard `equals` on the mean of the same expression, under the same `given`.",
);

const sum = withTarget({ sum: expression }, "SumConstraint", "The weighted total of an expression.");

const shares = strict({ shares: marginColumns, equals: levelTargets, uncertainty, given }).meta({
  id: "SharesConstraint",
  description: "A margin, in shares that sum to 1 or to 100.",
});

const counts = strict({ counts: marginColumns, equals: levelTargets, uncertainty, given }).meta({
  id: "CountsConstraint",
  description: "A margin, in population counts.",
});

export const constraint = z
  .union(
    [mean, probability, variance, shares],
    'A constraint has one of "mean", "probability", "variance" and "shares".',
  )
  .meta({ id: "Constraint", description: "One thing that is known about the distribution." });

export const reweightConstraint = z
  .union(
    [mean, probability, variance, shares, counts, sum],
    'A constraint has one of "mean", "probability", "variance", "shares", "counts" and "sum".',
  )
  .meta({ id: "ReweightConstraint", description: "One thing that is known about the population." });
