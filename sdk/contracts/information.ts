import * as z from "zod";
import { amounts, base, strict, unbounded, warnings } from "./parts.ts";

export const measureRequest = strict({
  p: amounts("A distribution."),
  q: amounts("A second distribution over the same outcomes, to compare with.").optional(),
  normalize: z.boolean().optional().describe("Take `p` and `q` as counts, in any scale."),
  base,
}).meta({ id: "MeasureRequest" });

export const measureAnswer = z
  .object({
    entropy: z.number().describe("-sum p log p."),
    maxEntropy: z.number().describe("The upper bound of the entropy: log of the number of outcomes."),
    perplexity: z.number().describe("The number of equally likely outcomes that would have this entropy."),
    crossEntropy: unbounded("-sum p log q: the entropy plus the divergence.").optional(),
    divergence: unbounded("Kullback-Leibler, of p from q: sum p log(p / q).").optional(),
    jensenShannon: z.number().optional().describe("The mean divergence of p and q from their average."),
    warnings,
  })
  .meta({ id: "MeasureAnswer" });

export const scores = z
  .object({
    rows: z.int().describe("Rows scored."),
    accuracy: z.number(),
    crossEntropy: unbounded("The mean of -log p(true label)."),
    meanEntropy: z.number().describe("The mean entropy of the predictions."),
    confidenceLoss: z
      .number()
      .describe("The mean of: the prediction's entropy where it is right, `penalty` where wrong."),
    brier: z.number().describe("The mean squared error of the probabilities, summed over classes."),
    calibrationError: z.number().describe("The mean gap between confidence and accuracy, over `calibration`."),
    calibration: z
      .array(
        z.object({ from: z.number(), to: z.number(), rows: z.int(), confidence: z.number(), accuracy: z.number() }),
      )
      .describe("Rows binned by the probability of their predicted label, in tenths. Empty bins are left out."),
    byClass: z
      .array(
        z.object({ label: z.string(), rows: z.int(), precision: z.number().nullable(), recall: z.number().nullable() }),
      )
      .describe("Precision is null for a class that was never predicted, and recall for one with no row."),
    confusions: z
      .array(z.object({ label: z.string(), predicted: z.string(), rows: z.int() }))
      .describe("The mistakes, commonest first."),
  })
  .meta({ id: "Scores" });
