// What a fit gives back: the scores of held-out rows, or a model.
import { count } from "../../phrases.ts";
import type { Warning } from "../../refusal.ts";
import type { Task } from "../../work/task.ts";
import { type Fitted, type HeldOut, vectorCount } from "../learner.ts";
import { compact } from "./compaction.ts";
import { type Certificate, type Fit, type Solver, scoringWork } from "./solver.ts";
import { strongestWords } from "./strongest.ts";
import type { Vocabulary } from "./vocabulary.ts";

export function* heldOut(solver: Solver, fit: Fit, fold: number): Task<HeldOut> {
  const { classCount, width } = solver.matrix;
  const held = solver.problem.foldRows[fold] ?? 0;
  const start = (): HeldOut & { next: number } => ({
    labels: new Int32Array(held),
    weights: new Float64Array(held),
    scores: new Float32Array(held * classCount),
    next: 0,
  });
  const { labels, weights, scores } = yield* solver.readRows(fit, start, (sum, rows, row) => {
    if (rows.folds[row] !== fold) return 1;
    sum.labels[sum.next] = rows.labels[row];
    sum.weights[sum.next] = rows.weights[row];
    sum.scores.set(solver.matrix.scoreByTerms(rows, row).subarray(0, classCount), sum.next++ * classCount);
    return scoringWork(rows, row, width);
  });
  return { labels, weights, scores };
}

/** The intercepts and then the weights of the numbers and levels, in the model's own terms. */
function plainWeights({ matrix, problem }: Solver): Float64Array {
  const vectors = vectorCount(matrix.classCount);
  return new Float64Array(problem.scales.length * vectors).map((_, i) => {
    const feature = Math.floor(i / vectors);
    const line = feature * matrix.width;
    const weight = vectors === 1 ? matrix.plain[line + 1] - matrix.plain[line] : matrix.plain[line + (i % vectors)];
    return weight * problem.scales[feature];
  });
}

function cutWarnings({ keys, wanted }: Vocabulary): Warning[] {
  if (keys.length === wanted) return [];
  const message =
    `Memory held weights for the commonest ${count(keys.length)} of ${count(wanted)} words, pairs and n-grams. ` +
    "With fewer classes, or in local mode (maxent-edge/local), the model keeps more and may be more accurate.";
  return [{ code: "vocabulary_cut", message }];
}

export function* finish(solver: Solver, fit: Fit): Task<Fitted> {
  const text = yield* compact(solver, fit);
  const { objective, balanceResidual } = fit.certificate as Certificate;
  const plain = plainWeights(solver);
  const vectors = vectorCount(solver.matrix.classCount);
  const [intercepts, weights] = [plain.slice(0, vectors), plain.slice(vectors)];
  return {
    intercepts,
    weights,
    text,
    objective,
    balanceResidual,
    strongestWords: strongestWords(solver),
    warnings: cutWarnings(solver.problem.vocabulary),
  };
}
