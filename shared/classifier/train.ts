// Trains a classifier: describe the data, encode it, choose the penalty, fit, and report.
import { quote } from "../phrases.ts";
import { invalid, type Warning } from "../refusal.ts";
import type { Dataset } from "../table/table.ts";
import type { Host } from "../work/host.ts";
import { checkLimit } from "../work/limits.ts";
import type { Task } from "../work/task.ts";
import { calibrate, standInCounts } from "./conformal.ts";
import { affordablePlan } from "./folds.ts";
import { type Fitted, type FoldPlan, type HeldOut, type Learner, type Method, NO_FOLD, type Shape } from "./learner.ts";
import { assembleModel, type Calibration, type Model } from "./model.ts";
import { type Description, describe, encode } from "./prepare.ts";
import { coefficientsOf, type Report } from "./report.ts";
import type { RoleOptions } from "./roles.ts";
import { tabularMethod } from "./tabular/method.ts";
import { textMethod } from "./text/method.ts";
import { tune } from "./tune.ts";
import { heldOutScores, truthProbabilities } from "./validation.ts";

export interface TrainOptions extends RoleOptions {
  balanceClasses?: boolean;
  l2?: number | "auto";
}

export interface Trained {
  model: Model;
  report: Report;
  warnings: Warning[];
}

interface Learnt {
  l2: number;
  fitted: Fitted;
  heldOut?: HeldOut[];
  calibration?: Calibration;
}

/** A weight in the model, in the report, and in the text of both. */
const BYTES_PER_REPORTED_WEIGHT = 48;

const NOT_TUNED: Warning = {
  code: "not_tuned",
  message: 'No class has two different rows, so none could be held out: "l2" is a default, and nothing was validated.',
};

/** `prefix` starts the path of every issue. */
export function* train(data: Dataset, options: TrainOptions, host: Host, prefix = ""): Task<Trained> {
  const memoryBefore = host.memory;
  const given = options.l2 === "auto" ? undefined : options.l2;
  const about = yield* describe(data, options, host, prefix);
  const { layout, shape } = about;
  const method = methodFor(about, given, host, prefix);
  const plan = given === undefined ? affordablePlan(method.folds(shape), shape) : undefined;
  const { blocks, rows, heldOut, discrete } = yield* encode(data, about, plan, host);
  const learnt = yield* method.open({ ...shape, rows, blocks, heldOut }, (learner) =>
    plan && heldOut > 0 ? learnTuned(learner, plan, discrete, shape, host) : learnOnce(learner, given),
  );
  host.release(host.memory - memoryBefore);
  yield* host.claim(
    BYTES_PER_REPORTED_WEIGHT * coefficientCount(shape) + 2 * (learnt.fitted.text?.length ?? 0),
    "the model",
  );

  const { intercepts, weights, text, objective, balanceResidual, strongestWords } = learnt.fitted;
  const model = assembleModel({ ...layout, calibration: learnt.calibration }, intercepts, weights, text);
  const report: Report = {
    rows: shape.rows,
    classes: [...layout.classes],
    columns: Object.fromEntries(about.roles.kinds),
    l2: learnt.l2,
    objective,
    balanceResidual,
    ...coefficientsOf(model),
    strongestWords: strongestWords.map((words, k) => ({ label: layout.classes[k], words })),
  };
  if (learnt.heldOut) report.validation = heldOutScores(learnt.heldOut, layout.classes);
  const warnings = [
    ...about.warnings,
    ...(learnt.fitted.warnings ?? []),
    ...(plan && heldOut === 0 ? [NOT_TUNED] : []),
  ];
  return { model, report, warnings };
}

function coefficientCount({ featureCount, classCount }: Shape): number {
  return (featureCount + 1) * classCount;
}

/** Refuses what could not be fitted or sent, before any row is encoded. */
function methodFor({ layout, shape }: Description, l2: number | undefined, host: Host, prefix: string): Method {
  if (shape.textCount > 0 && l2 === 0) {
    const advice = 'Give a positive "l2", leave it to "auto", or give the column another kind in "columns".';
    const fault = `Column ${quote(layout.texts[0])} is text, which needs a penalty: words nearly always separate.`;
    throw invalid(`${prefix}l2`, `${fault} ${advice}`);
  }
  checkLimit(host.limits, "answerValues", coefficientCount(shape), "coefficients (features times classes)");
  const method = shape.textCount > 0 ? textMethod(host) : tabularMethod(host, layout, `${prefix}l2`);
  method.check(shape);
  return method;
}

function* learnOnce<Fit>(learner: Learner<Fit>, l2 = learner.search.first): Task<Learnt> {
  return { l2, fitted: yield* learner.finish(yield* learner.fit({ l2, fold: NO_FOLD }, undefined), l2) };
}

function* learnTuned<Fit>(
  learner: Learner<Fit>,
  { folds, tried }: FoldPlan,
  discrete: boolean,
  { classCount }: Shape,
  host: Host,
): Task<Learnt> {
  const { l2, heldOut, fit: warm } = yield* tune(learner, tried, classCount, host);
  const fit = yield* learner.fit({ l2, fold: NO_FOLD }, warm);
  let given = truthProbabilities(heldOut, classCount);
  if (discrete) {
    // Many rows share each probability, and the final fit must not move them all just out of the set.
    const again: HeldOut[] = [];
    for (let fold = 0; fold < tried; fold++) again.push(yield* learner.heldOut(fit, fold));
    given = truthProbabilities(again, classCount).map((probability, row) => Math.min(probability, given[row]));
  }
  const calibration = calibrate(given, standInCounts(heldOut, classCount, tried / folds));
  return { l2, heldOut, calibration, fitted: yield* learner.finish(fit, l2) };
}
