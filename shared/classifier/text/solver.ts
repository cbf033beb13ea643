// What the parts of the text solver share: the problem, the weights in kernel memory, and the fit as plain data.
import { expShifted } from "../../kernels/dense.ts";
import type { Workspace } from "../../kernels/workspace.ts";
import type { Host, Kept } from "../../work/host.ts";
import type { Task } from "../../work/task.ts";
import type { Shape } from "../learner.ts";
import type { Encoded } from "./encoding.ts";
import { WeightMatrix } from "./matrix.ts";
import { type DualRows, type Duals, firstDuals, type Rows, widthOf } from "./rows.ts";
import { RowStep } from "./step.ts";
import type { Vocabulary } from "./vocabulary.ts";

export interface Problem extends Encoded {
  shape: Shape;
  vocabulary: Vocabulary;
  /** Of the plain features. */
  scales: Float64Array;
}

/** A point of the dual problem, with the weights that go with it. */
export interface Fit {
  /** Of each block. One that no pass has reached has none. */
  duals: (Kept<Duals> | undefined)[];
  /** In a job, the weights in slices. A request has them in kernel memory alone. */
  slices: Kept<Float32Array>[];
  /** Counts the changes, and so tells whether kernel memory holds this fit. */
  version: number;
  /** The penalty on each of the solver's vectors. */
  penalty: number;
  /** Of a fit to all rows, once it is certified. */
  certificate?: Certificate;
}

export interface Certificate {
  objective: number;
  /** The objective is at most this far above the least one. */
  gap: number;
  balanceResidual: number;
}

/** Adds a row to a sum, and returns the work that it did. */
type AddRow<Sum, Block> = (sum: Sum, rows: Block, row: number) => number;

const SLICE_LENGTH = 2 ** 20;
export const ROWS_PER_SPEND = 64;

export class Solver {
  readonly host: Host;
  readonly problem: Problem;
  readonly matrix: WeightMatrix;
  readonly step: RowStep;
  private readonly exponentials: Float64Array;
  private heldVersion = 0;
  private summedVersion = 0;

  /** Besides the matrix and the step, there is room for a few arrays of one value for each class. */
  static bytes({ shape, vocabulary, mostFeatures }: Problem): number {
    return WeightMatrix.bytes(shape, vocabulary, mostFeatures) + RowStep.bytes(widthOf(shape)) + 32 * widthOf(shape);
  }

  constructor(space: Workspace, problem: Problem, host: Host) {
    this.host = host;
    this.problem = problem;
    this.matrix = new WeightMatrix(space, problem.shape, problem.vocabulary, problem.mostFeatures);
    this.step = new RowStep(this.matrix);
    this.exponentials = space.f64(problem.shape.classCount);
  }

  /** Brings a fit's weights into kernel memory, where a job that has just gone on lacks them. */
  *restore(fit: Fit): Task<void> {
    if (this.heldVersion === fit.version) return;
    for (const [index, slice] of fit.slices.entries()) {
      this.matrix.learnt.set(yield* this.host.load(slice), index * SLICE_LENGTH);
    }
    this.heldVersion = fit.version;
  }

  /** Makes kernel memory's weights the fit's own. */
  *save(fit: Fit): Task<void> {
    this.heldVersion = ++fit.version;
    if (this.host.holdsBlocks) return;
    const { learnt } = this.matrix;
    for (const slice of fit.slices.splice(0)) this.host.drop(slice);
    for (let start = 0; start < learnt.length; start += SLICE_LENGTH) {
      fit.slices.push(yield* this.host.keep(learnt.slice(start, start + SLICE_LENGTH)));
    }
  }

  /** Restores the fit, and sums its words' lines. */
  *prepareToScore(fit: Fit): Task<void> {
    yield* this.restore(fit);
    if (this.summedVersion === fit.version) return;
    this.matrix.sumWords();
    this.summedVersion = fit.version;
    yield* this.host.spend((this.problem.vocabulary.spellings.indexes.length * this.matrix.width) / 4);
  }

  *loadDualRows(fit: Fit, index: number): Task<DualRows> {
    const rows = yield* this.host.load(this.problem.blocks[index]);
    const duals = fit.duals[index];
    return { ...rows, ...(duals ? yield* this.host.load(duals) : firstDuals(rows, this.matrix.width)) };
  }

  /** A pass that reads every row, and can score it by `matrix.scoreByTerms`. */
  readRows<Sum>(fit: Fit, start: () => Sum, add: AddRow<Sum, Rows>): Task<Sum> {
    const { host, problem } = this;
    return host.fold(problem.blocks.length, start, (sum, index) =>
      this.readBlock(fit, host.load(problem.blocks[index]), sum, add),
    );
  }

  /** The same, with the rows' beliefs. */
  readDualRows<Sum>(fit: Fit, start: () => Sum, add: AddRow<Sum, DualRows>): Task<Sum> {
    return this.host.fold(this.problem.blocks.length, start, (sum, index) =>
      this.readBlock(fit, this.loadDualRows(fit, index), sum, add),
    );
  }

  /** Writes the probabilities that the scores give, and returns the log of their normaliser. */
  softmax(scores: Float32Array, probabilities: Float64Array): number {
    const { exponentials } = this;
    let largest = -Infinity;
    for (let k = 0; k < exponentials.length; k++) {
      exponentials[k] = scores[k];
      if (scores[k] > largest) largest = scores[k];
    }
    expShifted(this.matrix.space, exponentials, exponentials, largest);
    let total = 0;
    for (let k = 0; k < exponentials.length; k++) total += exponentials[k];
    for (let k = 0, share = 1 / total; k < exponentials.length; k++) probabilities[k] = exponentials[k] * share;
    return largest + Math.log(total);
  }

  private *readBlock<Sum, Block extends Rows>(
    fit: Fit,
    loading: Task<Block>,
    sum: Sum,
    add: AddRow<Sum, Block>,
  ): Task<void> {
    yield* this.prepareToScore(fit);
    const rows = yield* loading;
    for (let row = 0; row < rows.count; ) {
      let work = 0;
      for (const end = Math.min(row + ROWS_PER_SPEND, rows.count); row < end; row++) work += add(sum, rows, row);
      yield* this.host.spend(work);
    }
  }
}

/** About what it costs to score a row by its terms, and take the exponentials. */
export function scoringWork(rows: Rows, row: number, width: number): number {
  return (rows.starts[row + 1] - rows.starts[row]) * (5 + width / 4) + 8 * width;
}
