import type { Host } from "../work/host.ts";
import { checkLimit } from "../work/limits.ts";
import type { Task } from "../work/task.ts";
import { type Inputs, workOf } from "./inputs.ts";
import type { Model } from "./model.ts";
import { DEFAULT_TOP, MOST_REASONS, type Prediction, type PredictOptions, predictor } from "./predict.ts";
import type { Input } from "./scorer.ts";

/** A label or a number in an object of the answer, and again in its text. */
const BYTES_PER_VALUE = 60;
const WORK_BETWEEN_COUNTS = 1e6;

/** Visits every input, and counts the work of scoring it. `between` runs now and then. */
export function* forEachInput(
  model: Model,
  inputs: Inputs,
  host: Host,
  visit: (input: Input, row: number) => void,
  between?: () => Task<void>,
): Task<void> {
  for (let row = 0; row < inputs.rows; ) {
    let work = 0;
    for (; row < inputs.rows && work < WORK_BETWEEN_COUNTS; row++) {
      const input = inputs.at(row);
      visit(input, row);
      work += workOf(model, input);
    }
    if (between) yield* between();
    yield* host.spend(work);
  }
}

export function* classify(model: Model, inputs: Inputs, options: PredictOptions, host: Host): Task<Prediction[]> {
  const predict = predictor(model, options);
  const ranked = Math.min(options.top ?? DEFAULT_TOP, model.classes.length);
  let values = inputs.rows * (3 + 2 * ranked + (options.explain ? 2 * MOST_REASONS : 0));
  let claimed = 0;
  // The sizes of sets are not known beforehand, so the answer is measured as it grows.
  const makeRoom = (): Task<void> => {
    checkLimit(host.limits, "answerValues", values, 'values in its answer (a lower "top" needs fewer)', "inputs");
    const more = values - claimed;
    claimed = values;
    return host.claim(BYTES_PER_VALUE * more, "the predictions");
  };
  yield* makeRoom();
  const predictions: Prediction[] = [];
  const add = (input: Input): void => {
    const prediction = predict(input);
    values += prediction.set?.length ?? 0;
    predictions.push(prediction);
  };
  yield* forEachInput(model, inputs, host, add, options.coverage === undefined ? undefined : makeRoom);
  return predictions;
}
