import type { Base } from "../information/proportions.ts";
import { addPrediction, emptyScorecard, type Scores, scoresOf } from "../information/scorecard.ts";
import { list, plural, quote } from "../phrases.ts";
import { invalid, type Warning } from "../refusal.ts";
import { nameFinder } from "../table/names.ts";
import { isCode, loneNumber } from "../table/spelling.ts";
import type { Table } from "../table/table.ts";
import type { Host } from "../work/host.ts";
import type { Task } from "../work/task.ts";
import { forEachInput } from "./classify.ts";
import { inputsOfTable } from "./inputs.ts";
import { unlabelledWarnings } from "./layout.ts";
import type { Model } from "./model.ts";
import { scorerOf } from "./predict.ts";

/** Scores a model on a table that has its columns and its label. */
export function* evaluate(
  model: Model,
  table: Table,
  options: { penalty?: number; base?: Base },
  host: Host,
): Task<Scores & { warnings: Warning[] }> {
  const label = nameFinder(table.names)(model.label);
  if (label < 0) {
    const found = `"${table.path}" has only ${list(table.names.map(quote))}`;
    throw invalid(table.path, `The true labels must be in column ${quote(model.label)}, as in training, and ${found}.`);
  }
  // Read as the training labels were, which these rows alone might not show.
  const wereNumbers = model.classes.every((name) => !isCode(name) && loneNumber(name) !== undefined);
  const { codes, names } = table.column(label).levels(wereNumbers);
  const classOf = names.map(nameFinder(model.classes));
  if (classOf.every((truth) => truth < 0)) {
    const advice = `Give rows labelled ${list(model.classes.map(quote), "or")}.`;
    throw invalid(table.path, `No label in column ${quote(model.label)} is a class of the model. ${advice}`);
  }
  const inputs = yield* inputsOfTable(model, table, host);
  const scorer = scorerOf(model);
  const card = emptyScorecard(model.classes.length);
  let unknown = 0;
  yield* forEachInput(model, inputs, host, (input, row) => {
    if (codes[row] < 0) return;
    const truth = classOf[codes[row]];
    scorer.score(input);
    if (truth < 0) unknown++;
    addPrediction(card, scorer.probabilities, truth, 1, truth < 0 ? 0 : scorer.logNormalizer - scorer.scores[truth]);
  });

  const warnings = [...inputs.warnings, ...unlabelledWarnings(table.rows - card.all.rows, model.label)];
  if (unknown > 0) {
    const labels = list(names.filter((_, code) => classOf[code] < 0).map(quote));
    const message = `${plural(unknown, "row")} with a label that the model never saw (${labels}): counted as wrong, and left out of "crossEntropy".`;
    warnings.push({ code: "unseen_label", message });
  }
  return { ...scoresOf(card, model.classes, options), warnings };
}
