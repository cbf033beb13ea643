// The learner for any model with a text column.
import { withWorkspace } from "../../kernels/workspace.ts";
import { count } from "../../phrases.ts";
import type { Warning } from "../../refusal.ts";
import type { Host } from "../../work/host.ts";
import { checkLimit } from "../../work/limits.ts";
import type { Task } from "../../work/task.ts";
import {
  type Fitted,
  type FoldPlan,
  type HeldOut,
  type Learner,
  type Method,
  type Shape,
  vectorCount,
} from "../learner.ts";
import { ascend } from "./ascent.ts";
import { compact } from "./compaction.ts";
import { encodeRows } from "./encoding.ts";
import { plainBytes, STREAMING_BYTES, vocabularyBytes } from "./room.ts";
import { rowsBytes, widthOf } from "./rows.ts";
import { type Certificate, type Fit, Solver, scoringWork } from "./solver.ts";
import { strongestWords } from "./strongest.ts";
import { survey } from "./survey.ts";
import type { Vocabulary } from "./vocabulary.ts";

const FOLDS = 5;
/** Enough to choose a penalty and to calibrate sets. */
const ROWS_TO_HOLD_OUT = 2000;
/** For rows of weight 1. Clean short texts want less, and noisy ones more. */
const FIRST_PENALTY = 0.025;
/** From here on the search starts higher, as the root of the rows: a penalty too small for them takes the most passes. */
const MANY_ROWS = 20_000;
/** Below this, held-out accuracy gains nothing, and rows that contradict each other take very many passes. */
const LEAST_PENALTY = 0.001;

function* heldOut(solver: Solver, fit: Fit, fold: number): Task<HeldOut> {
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

function* finish(solver: Solver, fit: Fit): Task<Fitted> {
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

function learnerOf(solver: Solver, untrained: Fit): Learner<Fit> {
  const { classWeights, rows } = solver.problem.shape;
  const meanWeight = classWeights.reduce((sum, weight) => sum + weight) / rows;
  const first = FIRST_PENALTY * meanWeight * Math.sqrt(Math.max(1, rows / MANY_ROWS));
  return {
    search: { first, least: LEAST_PENALTY * meanWeight, step: 5, most: 6 },
    fit: (goal, latest) => ascend(solver, goal, latest ?? untrained),
    heldOut: (fit, fold) => heldOut(solver, fit, fold),
    finish: (fit) => finish(solver, fit),
  };
}

export function textMethod(host: Host): Method {
  return {
    check(shape: Shape): void {
      const rows = host.holdsBlocks ? rowsBytes(shape.rows, 0, widthOf(shape)) : 0;
      const what = "bytes of memory (a probability for each row and class, and the weights)";
      checkLimit(host.limits, "memory", host.memory + rows + 3 * plainBytes(shape), what);
    },
    folds(shape: Shape): FoldPlan {
      return { folds: FOLDS, tried: Math.min(FOLDS, Math.ceil((FOLDS * ROWS_TO_HOLD_OUT) / shape.rows)) };
    },
    *open(set, use) {
      const surveyed = yield* survey(set, host);
      const vocabulary = yield* host.load(surveyed.vocabulary);
      const streaming = host.holdsBlocks ? 0 : STREAMING_BYTES;
      yield* host.claim(streaming + vocabularyBytes(vocabulary), "the vocabulary");
      const encoded = yield* encodeRows(set, surveyed, vocabulary, host);
      const problem = { ...encoded, shape: set, vocabulary, scales: surveyed.scales };
      const bytes = Solver.bytes(problem);
      yield* host.claim(bytes + 2 * plainBytes(set), "a weight for each feature and class");
      const untrained = { duals: encoded.blocks.map(() => undefined), slices: [], version: 0, penalty: 0 };
      const result = yield* withWorkspace(bytes, (space) =>
        use(learnerOf(new Solver(space, problem, host), untrained)),
      );
      host.release(bytes + 2 * plainBytes(set));
      return result;
    },
  };
}
