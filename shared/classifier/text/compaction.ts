// Makes a fit compact: small weights are dropped and the rest are rounded to a byte. Every training row is then
// scored both ways, and the terms of any row that moved too far keep more of their weights.
import { Refusal } from "../../refusal.ts";
import { ready, type Task } from "../../work/task.ts";
import { vectorCount } from "../learner.ts";
import { bucketCountFor, fillBuckets, MAGNITUDES, magnitudeCode, PAIR_STEPS } from "./dictionary.ts";
import { type Header, sectionBytes, sectionOf } from "./layout.ts";
import type { Rows } from "./rows.ts";
import { type Fit, type Solver, scoringWork } from "./solver.ts";

/** The promise is 0.03. The rest is for the difference between f32 here and f64 in prediction. */
const MOST_MOVE = 0.029;
/** A row that is mended is mended well, so that changes made for other rows seldom undo it. */
const MENDED_MOVE = 0.02;
/** A weight below this is dropped at first. A text's features have length 1, so it is in units of the score. */
const LEAST_WEIGHT = 0.15;
/** Each level of detail halves that. At the last, nothing is dropped. */
const FULL_DETAIL = 8;

interface Plan {
  details: Uint8Array;
  valueBytes: number;
  /** What the last pass over the rows found. */
  outcome: "kept" | "mended" | "too coarse";
}

/** The terms' weights as a plan rounds them. */
class Rounding {
  readonly scales: Uint8Array;
  private readonly solver: Solver;
  private readonly out: Float32Array;
  /** A two-class model's vector is twice the solver's second one. */
  private readonly gain: number;

  constructor(solver: Solver, out: Float32Array, valueBytes: number) {
    const { values, width, termLines, termFactors, classCount } = solver.matrix;
    this.solver = solver;
    this.out = out;
    this.gain = vectorCount(classCount) === 1 ? 2 : 1;
    this.scales = solver.problem.vocabulary.sizes.map((_, term) => {
      let largest = 0;
      for (let i = termLines[term] * width, end = i + width; i < end; i++)
        largest = Math.max(largest, Math.abs(values[i]));
      return magnitudeCode((this.gain * termFactors[term] * largest) / (2 ** (8 * valueBytes - 1) - 1));
    });
  }

  /** The whole numbers that the section holds for a term, one for each class. */
  wholeNumbers(term: number, detail: number): Float32Array {
    this.out.fill(0);
    this.add(term, detail, 1);
    return this.out;
  }

  score(rows: Rows, row: number, details: Uint8Array): Float32Array {
    const { values, width, termLines } = this.solver.matrix;
    const { out } = this;
    out.fill(0);
    for (let entry = rows.starts[row]; entry < rows.starts[row + 1]; entry++) {
      const term = rows.indexes[entry];
      const amount = rows.values[entry];
      if (term < details.length) this.add(term, details[term], (amount * MAGNITUDES[this.scales[term]]) / this.gain);
      else for (let k = 0; k < width; k++) out[k] += amount * values[termLines[term] * width + k];
    }
    return out;
  }

  private add(term: number, detail: number, factor: number): void {
    const { matrix, problem } = this.solver;
    const lineFactor = this.gain * matrix.termFactors[term];
    const least =
      detail < FULL_DETAIL
        ? (LEAST_WEIGHT * MAGNITUDES[problem.vocabulary.sizes[term]]) / (lineFactor * (1 << detail))
        : 0;
    const precision = lineFactor / MAGNITUDES[this.scales[term]];
    matrix.space.kernels.addRounded(
      this.out.byteOffset,
      matrix.addressOf(term),
      matrix.width,
      precision,
      least,
      factor,
    );
  }
}

/** Gives a row's terms of least detail one more level. False if they have it all. */
function addDetail(rows: Rows, row: number, details: Uint8Array): boolean {
  const terms = rows.indexes.subarray(rows.starts[row], rows.starts[row + 1]).filter((term) => term < details.length);
  const least = terms.reduce((lowest, term) => Math.min(lowest, details[term]), FULL_DETAIL);
  if (least === FULL_DETAIL) return false;
  for (const term of terms) if (details[term] === least) details[term]++;
  return true;
}

function checkRows(solver: Solver, fit: Fit, rounding: Rounding, from: Plan, first: boolean): Task<Plan> {
  const { matrix } = solver;
  const [exact, compact] = [new Float64Array(matrix.classCount), new Float64Array(matrix.classCount)];
  const moveOf = (rows: Rows, row: number, details: Uint8Array): number => {
    solver.softmax(rounding.score(rows, row, details), compact);
    let move = 0;
    for (let k = 0; k < exact.length; k++) move = Math.max(move, Math.abs(exact[k] - compact[k]));
    return move;
  };
  const start = (): Plan => ({ ...from, details: from.details.slice(), outcome: "kept" });
  return solver.survey(fit, start, (plan, rows, row) => {
    solver.softmax(matrix.scoreByTerms(rows, row), exact);
    let move = moveOf(rows, row, plan.details);
    let scorings = 2;
    if (move > (first ? MENDED_MOVE : MOST_MOVE)) {
      for (; move > MENDED_MOVE && addDetail(rows, row, plan.details); scorings++) {
        move = moveOf(rows, row, plan.details);
        if (plan.outcome === "kept") plan.outcome = "mended";
      }
      if (move > MOST_MOVE) plan.outcome = "too coarse";
    }
    return scorings * scoringWork(rows, row, matrix.width);
  });
}

function* writeSection(solver: Solver, rounding: Rounding, { details, valueBytes }: Plan): Task<Uint8Array> {
  const { keys, sizes, unseenSize, words } = solver.problem.vocabulary;
  const { classCount } = solver.matrix;
  const vectors = vectorCount(classCount);
  const firstClass = classCount - vectors;
  const counts = new Uint32Array(keys.length).map((_, term) => {
    const numbers = rounding.wholeNumbers(term, details[term]);
    let count = 0;
    for (let k = firstClass; k < classCount; k++) count += numbers[k] === 0 ? 0 : 1;
    return count;
  });
  // To a reader, a rarest pair with no weight left is the same as an unknown one.
  const needed = counts.map((count, term) => (count > 0 || sizes[term] !== unseenSize + PAIR_STEPS ? 1 : 0));
  for (const term of words.terms) needed[term] = 1;
  const [termCount, entries] = [needed, counts].map((numbers) => numbers.reduce((sum, number) => sum + number, 0));
  const header: Header = [termCount, bucketCountFor(termCount), entries, valueBytes, unseenSize];
  yield* solver.host.claim(sectionBytes(header, vectors), "the model");
  const bytes = new Uint8Array(sectionBytes(header, vectors));
  new Uint32Array(bytes.buffer, 0, header.length).set(header);
  const section = sectionOf(bytes, vectors);
  for (let term = 0, place = 0, entry = 0; term < keys.length; term++) {
    if (!needed[term]) continue;
    const numbers = rounding.wholeNumbers(term, details[term]);
    for (let k = firstClass, end = entry + counts[term]; entry < end; k++) {
      if (numbers[k] === 0) continue;
      section.vectors[entry] = k - firstClass;
      section.values[entry++] = numbers[k];
    }
    section.keys[place] = keys[term];
    section.sizes[place] = sizes[term];
    section.scales[place] = rounding.scales[term];
    section.starts[++place] = entry;
  }
  fillBuckets(section);
  yield* solver.host.spend(4 * keys.length * classCount);
  return bytes;
}

/** The text section of the fit's model. */
export function* compact(solver: Solver, fit: Fit): Task<Uint8Array> {
  const { host, matrix, problem } = solver;
  const out = matrix.space.array(Float32Array, matrix.width);
  const roundings: Rounding[] = [];
  const roundingOf = ({ valueBytes }: Plan): Rounding => {
    roundings[valueBytes] ??= new Rounding(solver, out, valueBytes);
    return roundings[valueBytes];
  };
  const firstPlan = (valueBytes: number): Plan => ({
    details: new Uint8Array(problem.vocabulary.keys.length),
    valueBytes,
    outcome: "mended",
  });
  yield* solver.prepareToScore(fit);
  const { plan } = yield* host.iterate(
    () => ready({ plan: firstPlan(1), first: true }),
    function* (state) {
      host.report({ phase: "finishing" });
      const checked = yield* checkRows(solver, fit, roundingOf(state.plan), state.plan, state.first);
      if (TRACE) console.log(checked.outcome);
      state.first = checked.outcome === "too coarse";
      if (state.first && checked.valueBytes === 2) {
        throw new Refusal(
          "not_converged",
          'The weights of this text model are too large to store. Give a larger l2, or "auto".',
        );
      }
      state.plan = state.first ? firstPlan(2) : { ...checked, details: checked.details.slice() };
      return checked.outcome === "kept";
    },
  );
  return yield* writeSection(solver, roundingOf(plan), plan);
}
const TRACE = 0;
