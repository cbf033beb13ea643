import { useMemo } from "preact/hooks";
import type { ModelDocument, Prediction } from "../../../sdk/index.ts";
import { loadModel } from "../../../sdk/predict.ts";
import { type Problem, problemFrom } from "../engine/problem.ts";

export interface Predicted {
  prediction?: Prediction;
  problem?: Problem;
}

/** Predicts during the render, so that the answer is never behind the input. */
export function usePrediction(document: ModelDocument | undefined, input: Record<string, string | number>): Predicted {
  const model = useMemo(() => document && loadModel(document), [document]);
  try {
    return { prediction: model?.predict(input, { explain: true }) };
  } catch (error) {
    return { problem: problemFrom(error) };
  }
}
