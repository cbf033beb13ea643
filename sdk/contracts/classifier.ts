import * as z from "zod";
import { scores } from "./information.ts";
import {
  AMOUNTS_SCHEMA,
  base,
  bulk,
  type Fault,
  faultInAmounts,
  inOneForm,
  isList,
  isRecord,
  listOf,
  storedName,
  strict,
  warnings,
} from "./parts.ts";
import { csvOptions, type TableInput, table } from "./table.ts";

const KINDS = ["number", "category", "text", "ignore"] as const;
type Kind = (typeof KINDS)[number];

function columnKinds(description: string): z.ZodType<Record<string, Kind>> {
  const findFault = (value: unknown): Fault | undefined => {
    if (!isRecord(value)) return { message: 'Expected a kind for each column, as in { "zip": "category" }.' };
    const bad = Object.keys(value).find((name) => !KINDS.includes(value[name] as Kind));
    return bad === undefined
      ? undefined
      : { path: [bad], message: 'Expected "number", "category", "text" or "ignore".' };
  };
  return bulk(findFault, { type: "object", additionalProperties: { enum: KINDS }, description });
}

export const modelDocument = bulk<Record<string, unknown>>(
  (value) => (isRecord(value) ? undefined : { message: "Expected a model document, as train returns it." }),
  {
    id: "ModelDocument",
    description: "A trained classifier, whole, as JSON. Keep it as it is.",
    type: "object",
    properties: { format: { type: "integer" } },
    required: ["format"],
  },
);

const model = z
  .union([z.string().max(100), modelDocument], 'Expected a model document, "name" or "name@version".')
  .describe('A model document, or a stored model as "name" or "name@3".');

export const fitFields = {
  label: z.string().describe("The column to predict."),
  features: listOf(z.string()).optional().describe("The columns to learn from; by default, all the others."),
  columns: columnKinds("Sets the kind of a column, where it should not be inferred.").optional(),
  weight: z.string().optional().describe("The column of row weights."),
  balanceClasses: z.boolean().optional().describe("Give every class the same total weight."),
  l2: z
    .union([z.literal("auto"), z.number().min(0)], 'Expected "auto" or a number, 0 or more.')
    .optional()
    .describe(
      'The penalty on the weights. "auto" (the default) picks it on held-out rows; 0 is exact maximum entropy.',
    ),
  csv: csvOptions.optional(),
};

export const storeFields = {
  name: storedName.optional().describe("Store the model under this name. Needs the key."),
  public: z.boolean().optional().describe("Let anyone classify with this name. Left out, it stays as it is."),
};

const data = table.describe("The labelled rows.");

export const fitRequest = strict({ data, ...fitFields }).meta({ id: "FitRequest" });

export const trainRequest = strict({ data, ...fitFields, ...storeFields }).meta({ id: "TrainRequest" });

const report = z
  .object({
    rows: z.int().describe("Rows learnt from."),
    classes: z.array(z.string()),
    columns: columnKinds("The kind of each column."),
    l2: z.number().describe("The penalty used."),
    objective: z.number().describe("sum_i weight[i] * -log p(label[i] | row i) + l2 / 2 * |W|², in nats."),
    balanceResidual: z
      .number()
      .describe("The largest miss of the balance equations per row, the penalty's term included."),
    intercepts: z.array(z.number()).describe("One for each class, to go with `coefficients`."),
    coefficients: z
      .array(
        z.object({
          column: z.string(),
          level: z.string().nullable().optional().describe("Absent for a number's own value; null for a missing cell."),
          values: z.array(z.number()).describe("One for each class."),
        }),
      )
      .describe("What a unit of a number, or a level, adds to each class's score."),
    strongestWords: z
      .array(z.object({ label: z.string(), words: z.array(z.string()) }))
      .describe("For each class, the words that favour it most. Empty without text."),
    validation: scores.optional().describe('After "auto": the scores on held-out rows.'),
  })
  .meta({ id: "TrainReport" });

export const trainAnswer = z.object({ model, report, warnings }).meta({ id: "TrainAnswer" });

const inputs = bulk<TableInput>(
  (value) => (table.safeParse(value).success ? undefined : { message: "Expected a table, or an array of strings." }),
  {
    anyOf: [{ $ref: "#/components/schemas/Table" }, { type: "array", items: { type: "string" } }],
    description: "A table, or an array of strings for a model whose only column is text.",
  },
);

export const classifyRequest = inOneForm(
  strict({
    model: model.optional(),
    train: fitRequest.optional().describe("A train request, fitted on the spot and not stored."),
    inputs,
    top: z.int().min(1).optional().describe("How many labels each `ranking` holds: 5 by default."),
    coverage: z.number().gt(0).lt(1).optional().describe("Adds `set`, the labels that hold the truth this often."),
    explain: z.boolean().optional().describe("Adds `reasons`."),
    as: strict({
      prediction: z.string().min(1).max(200).optional(),
      probability: z.string().min(1).max(200).optional(),
    })
      .or(z.string().min(1).max(200))
      .optional()
      .describe('In a CSV answer, the names of the new columns. A string "x" gives "x" and "x_probability".'),
    base,
    csv: csvOptions.optional(),
  }),
  [
    { needs: ["model"], bars: ["train"] },
    { needs: ["train"], bars: ["model"] },
  ],
  'Give either "model" or "train".',
  { id: "ClassifyRequest" },
);

const prediction = z
  .object({
    label: z.string().describe("The most probable class."),
    probability: z.number(),
    entropy: z.number().describe("Of the probabilities of all classes."),
    ranking: z.array(z.object({ label: z.string(), probability: z.number() })).describe("Best first, cut to `top`."),
    set: z.array(z.string()).optional().describe("With `coverage`: the conformal set, best first. Never empty."),
    reasons: z
      .array(z.object({ feature: z.string(), contribution: z.number() }))
      .optional()
      .describe("With `explain`: the words or columns that most favour the label."),
    noEvidence: z.boolean().optional().describe("True where the model knows nothing of this input."),
  })
  .meta({ id: "Prediction" });

export const classifyAnswer = z
  .object({
    predictions: z.array(prediction).describe("One for each input, in their order."),
    model: z.string().optional().describe("The stored model that answered, as name@version."),
    warnings,
  })
  .meta({ id: "ClassifyAnswer" });

function labelList(description: string): z.ZodType<ArrayLike<string | number | boolean>> {
  const findFault = (value: unknown): Fault | undefined => {
    if (!isList(value) || value.length === 0) return { message: "Expected an array of one or more labels." };
    for (let i = 0; i < value.length; i++) {
      const label = value[i];
      if (typeof label === "string" || typeof label === "boolean" || Number.isFinite(label)) continue;
      return { path: [i], message: "Expected a label: a string or a number." };
    }
    return undefined;
  };
  return bulk(findFault, { type: "array", items: { type: ["string", "number", "boolean"] }, description });
}

const probabilities = bulk<readonly ArrayLike<number>[]>(
  (value) => {
    if (!Array.isArray(value)) return { message: "Expected an array with a row of probabilities for each label." };
    for (let row = 0; row < value.length; row++) {
      const fault = faultInAmounts(value[row]);
      if (fault) return { path: [row, ...(fault.path ?? [])], message: fault.message };
    }
    return undefined;
  },
  {
    type: "array",
    items: AMOUNTS_SCHEMA,
    description: "For each row, the predicted probability of each of `classes`.",
  },
);

export const evaluateRequest = inOneForm(
  strict({
    model: model.optional(),
    data: table.optional().describe("Rows with the model's columns and its label column."),
    classes: labelList("The classes, in the order of each row of `probabilities`.").optional(),
    probabilities: probabilities.optional(),
    labels: labelList("The true label of each row.").optional(),
    penalty: z
      .number()
      .min(0)
      .optional()
      .describe("What a wrong prediction costs in `confidenceLoss`: log of the number of classes by default."),
    base,
    csv: csvOptions.optional(),
  }),
  [
    { needs: ["model", "data"], bars: ["classes", "probabilities", "labels"] },
    { needs: ["classes", "probabilities", "labels"], bars: ["model", "data"] },
  ],
  'Give either "model" and "data", or "classes", "probabilities" and "labels".',
  { id: "EvaluateRequest" },
);

export const evaluateAnswer = z.object({ ...scores.shape, warnings }).meta({ id: "EvaluateAnswer" });
