// Makes a fit compact. Every training row is scored by the full weights and by the rounded ones, and the terms of a
// row that moved too far are given more detail, until a whole pass finds no such row.
import { Refusal } from "../../refusal.ts";
import { ready, type Task } from "../../work/task.ts";
import { vectorCount } from "../learner.ts";
import { sectionBytes } from "./layout.ts";
import { FULL_DETAIL, Rounding } from "./rounding.ts";
import type { Rows } from "./rows.ts";
import { type Fit, type Solver, scoringWork } from "./solver.ts";

/** The promise is 0.03. The rest is for the difference between f32 here and f64 in prediction. */
const MOST_MOVE = 0.029;
/** The first pass holds every row to this, and so does each mending, so that later changes seldom undo a row. */
const MENDED_MOVE = 0.02;
/** A model with no more weights than this is small already, and keeps them all. */
const FEW_WEIGHTS = 20_000;

interface Plan {
  /** For each term. */
  details: Uint8Array;
  passes: number;
  /** What the last pass found. "too coarse": a row moved too far though its terms kept every weight. */
  outcome: "held" | "mended" | "too coarse";
}

/** Gives a row's terms of least detail one more level. False if they have it all. */
function addDetail(rows: Rows, row: number, details: Uint8Array): boolean {
  const terms = rows.indexes.subarray(rows.starts[row], rows.starts[row + 1]).filter((term) => term < details.length);
  const least = terms.reduce((lowest, term) => Math.min(lowest, details[term]), FULL_DETAIL);
  if (least === FULL_DETAIL) return false;
  for (const term of terms) if (details[term] === least) details[term]++;
  return true;
}

function checkRows(solver: Solver, fit: Fit, rounding: Rounding, last: Plan): Task<Plan> {
  const { matrix } = solver;
  const [exact, rounded] = [new Float64Array(matrix.classCount), new Float64Array(matrix.classCount)];
  const moveOf = (rows: Rows, row: number, details: Uint8Array): number => {
    solver.softmax(rounding.score(rows, row, details), rounded);
    let move = 0;
    for (let k = 0; k < exact.length; k++) {
      const difference = Math.abs(exact[k] - rounded[k]);
      if (difference > move) move = difference;
    }
    return move;
  };
  const start = (): Plan => ({ details: last.details.slice(), passes: last.passes + 1, outcome: "held" });
  return solver.readRows(fit, start, (plan, rows, row) => {
    solver.softmax(matrix.scoreByTerms(rows, row), exact);
    let move = moveOf(rows, row, plan.details);
    let scorings = 2;
    if (move > (plan.passes === 1 ? MENDED_MOVE : MOST_MOVE)) {
      for (; move > MENDED_MOVE && addDetail(rows, row, plan.details); scorings++) {
        move = moveOf(rows, row, plan.details);
        if (plan.outcome === "held") plan.outcome = "mended";
      }
      if (move > MOST_MOVE) plan.outcome = "too coarse";
    }
    return scorings * scoringWork(rows, row, matrix.width);
  });
}

function settle(solver: Solver, fit: Fit, rounding: Rounding): Task<Plan> {
  const terms = solver.problem.vocabulary.keys.length;
  const detail = terms * solver.matrix.classCount > FEW_WEIGHTS ? 0 : FULL_DETAIL;
  return solver.host.iterate<Plan>(
    () => ready({ details: new Uint8Array(terms).fill(detail), passes: 0, outcome: "mended" }),
    function* (plan) {
      solver.host.report({ phase: "finishing", iteration: plan.passes });
      const checked = yield* checkRows(solver, fit, rounding, plan);
      Object.assign(plan, checked, { details: checked.details.slice() });
      return plan.outcome !== "mended";
    },
  );
}

/** The text section of the fit's model, with one byte for a weight where that is fine enough. */
export function* compact(solver: Solver, fit: Fit): Task<Uint8Array> {
  const { host, matrix, problem } = solver;
  yield* solver.prepareToScore(fit);
  for (const valueBytes of [1, 2]) {
    const rounding = new Rounding(matrix, problem.vocabulary, valueBytes);
    const { details, outcome } = yield* settle(solver, fit, rounding);
    if (outcome === "too coarse") continue;
    const header = rounding.header(details);
    yield* host.claim(sectionBytes(header, vectorCount(matrix.classCount)), "the model");
    yield* host.spend(4 * details.length * matrix.width);
    return rounding.write(header, details);
  }
  const advice = 'Give a larger "l2", or leave it to "auto".';
  throw new Refusal("not_converged", `The weights of this text model are too large to store. ${advice}`);
}
