// The learner for any model with a text column.
import { withWorkspace } from "../../kernels/workspace.ts";
import type { Host } from "../../work/host.ts";
import { checkLimit } from "../../work/limits.ts";
import type { FoldPlan, Learner, Method, Shape } from "../learner.ts";
import { ascend } from "./ascent.ts";
import { encodeRows } from "./encoding.ts";
import { finish, heldOut } from "./results.ts";
import { plainBytes, STREAMING_BYTES, vocabularyBytes } from "./room.ts";
import { rowsBytes, widthOf } from "./rows.ts";
import { type Fit, Solver } from "./solver.ts";
import { survey } from "./survey.ts";

const FOLDS = 5;
/** Enough to choose a penalty and to calibrate sets. */
const ROWS_TO_HOLD_OUT = 2000;
/** For rows of weight 1. Clean short texts want less, and noisy ones more. */
const FIRST_PENALTY = 0.025;
/** From here on the search starts higher, as the root of the rows: a penalty too small for them takes the most passes. */
const MANY_ROWS = 20_000;
/** Below this, held-out accuracy gains nothing, and rows that contradict each other take very many passes. */
const LEAST_PENALTY = 0.001;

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
