import { list, plural, quote } from "../phrases.ts";
import { invalid, type Warning } from "../refusal.ts";
import { nameFinder, tidy } from "../table/names.ts";
import type { Host } from "../work/host.ts";
import { checkLimit } from "../work/limits.ts";
import type { Task } from "../work/task.ts";
import { ARITHMETIC_NOISE, type Base, checkWhole } from "./proportions.ts";
import { addPrediction, emptyScorecard, type Scores, scoresOf } from "./scorecard.ts";

type Labels = ArrayLike<string | number | boolean>;

export interface Predictions {
  classes: Labels;
  probabilities: readonly ArrayLike<number>[];
  labels: Labels;
  penalty?: number;
  base?: Base;
}

const ROWS_AT_A_TIME = 1024;
const WORK_PER_PROBABILITY = 25;

/** Scores predictions that were made elsewhere. */
export function* scorePredictions(request: Predictions, host: Host): Task<Scores & { warnings: Warning[] }> {
  const { probabilities, labels } = request;
  checkLimit(host.limits, "classes", request.classes.length, "classes", "classes");
  const classes = distinctClasses(request.classes);
  if (probabilities.length !== labels.length) {
    const sizes = `"probabilities" has ${plural(probabilities.length, "row")} and "labels" has ${labels.length}`;
    throw invalid("labels", `${sizes}. Give one label for each row.`);
  }
  const findClass = nameFinder(classes);
  const card = emptyScorecard(classes.length);
  const shares = new Float64Array(classes.length);
  let rescaledRows = 0;
  for (let row = 0; row < labels.length; row++) {
    if (row % ROWS_AT_A_TIME === 0) {
      yield* host.spend(Math.min(ROWS_AT_A_TIME, labels.length - row) * classes.length * WORK_PER_PROBABILITY);
    }
    const truth = findClass(String(labels[row]));
    if (truth < 0) {
      const label = quote(String(labels[row]));
      throw invalid(
        `labels.${row}`,
        `The label ${label} in row ${row + 1} is not one of the classes ${list(classes.map(quote))}.`,
      );
    }
    if (readRow(probabilities[row], row, shares)) rescaledRows++;
    addPrediction(card, shares, truth);
  }
  const message = `Rescaled ${plural(rescaledRows, "row")} of probabilities to sum to 1.`;
  return { ...scoresOf(card, classes, request), warnings: rescaledRows > 0 ? [{ code: "rescaled", message }] : [] };
}

function distinctClasses(labels: Labels): string[] {
  const classes = new Set<string>();
  for (let k = 0; k < labels.length; k++) {
    const name = tidy(String(labels[k]));
    if (classes.has(name)) throw invalid(`classes.${k}`, `The class ${quote(name)} is listed twice.`);
    classes.add(name);
  }
  return [...classes];
}

/** Writes a row's probabilities into `shares`, and answers whether they had to be rescaled. */
function readRow(values: ArrayLike<number>, row: number, shares: Float64Array): boolean {
  if (values.length !== shares.length) {
    const sizes = `${plural(values.length, "probability", "probabilities")} for ${plural(shares.length, "class", "classes")}`;
    throw invalid(`probabilities.${row}`, `Row ${row + 1} has ${sizes}. Give one for each class.`);
  }
  let sum = 0;
  for (let k = 0; k < shares.length; k++) sum += values[k];
  const rescaled = Math.abs(sum - 1) > ARITHMETIC_NOISE;
  if (rescaled) checkWhole(sum, `the probabilities in row ${row + 1}`, `probabilities.${row}`);
  for (let k = 0; k < shares.length; k++) shares[k] = rescaled ? values[k] / sum : Math.min(values[k], 1);
  return rescaled;
}
