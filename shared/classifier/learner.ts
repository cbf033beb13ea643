// What training asks of a learner. There are two: one for tables, and one for any model with a text column.
import type { Warning } from "../refusal.ts";
import type { Kept } from "../work/host.ts";
import type { Task } from "../work/task.ts";

/** The fold of a row that is never held out, and of a fit that holds nothing out. */
export const NO_FOLD = -1;

/** Two classes fit one vector, which is the second class's score; the first class scores 0. */
export function vectorCount(classCount: number): number {
  return classCount === 2 ? 1 : classCount;
}

/** Encoded rows, in the order of the data. Each has a label and a positive weight. */
export interface Block {
  rows: number;
  labels: Int32Array;
  /** Class balancing included. */
  weights: Float64Array;
  /** The fold in which each row is held out, or NO_FOLD. */
  folds: Int8Array;
  /** Feature j of row i at `j * rows + i`: standardised values, and the 0/1 features of missing ones. */
  numbers: Float64Array;
  /** Column c of row i at `c * rows + i`: the index of the one feature that is 1, from `numberCount` on. */
  levels: Int32Array;
  /** For each text column, its cells. */
  texts: (readonly string[])[];
}

export interface Shape {
  rows: number;
  classCount: number;
  /** The total weight of each class. */
  classWeights: Float64Array;
  numberCount: number;
  /** How many levels each category column has. */
  levelCounts: number[];
  /** How many rows have each level. */
  levelRows: Int32Array;
  /** Numbers, then levels. N-grams are not counted here. */
  featureCount: number;
  textCount: number;
}

export interface TrainingSet extends Shape {
  blocks: Kept<Block>[];
  /** How many rows have a fold. */
  heldOut: number;
}

/** Rows are dealt into `folds`, and the first `tried` of those are held out in turn. */
export interface FoldPlan {
  folds: number;
  tried: number;
}

export interface Goal {
  l2: number;
  /** Leave this fold's rows out; a loose fit will then do. With NO_FOLD, fit all rows to the promised accuracy. */
  fold: number;
}

/** The rows of one fold, scored by a fit that has not seen them. There are few enough to hold. */
export interface HeldOut {
  labels: Int32Array;
  weights: Float64Array;
  /** Log probabilities up to a constant for each row, at `row * classCount + class`. */
  scores: Float32Array;
}

export interface Fitted {
  /** One for each vector. */
  intercepts: Float64Array;
  /** Of the numbers and levels, at `feature * vectors + vector`. */
  weights: Float64Array;
  /** The model's text section. */
  text?: Uint8Array;
  objective: number;
  balanceResidual: number;
  /** For each class; empty without text. */
  strongestWords: string[][];
  warnings?: Warning[];
}

/**
 * `Fit` is plain data, since a job saves it. Each call gets the latest one, and no earlier one is used again: so a
 * learner may hold its weights in one workspace throughout, and a warm start for each fold inside `Fit`.
 */
export interface Learner<Fit> {
  /** The search for a penalty starts at `first`, moves by factors of `step`, and tries `most` values, none below `least`. */
  search: { first: number; step: number; most: number; least?: number };
  fit(goal: Goal, latest: Fit | undefined): Task<Fit>;
  heldOut(fit: Fit, fold: number): Task<HeldOut>;
  finish(fit: Fit, l2: number): Task<Fitted>;
}

export interface Method {
  /** Refuses a shape that is too large, before any row is encoded. */
  check(shape: Shape): void;
  /** A wish: training holds out fewer rows where their scores would not fit. */
  folds(shape: Shape): FoldPlan;
  /** Prepares a learner, and lends it to `use`. */
  open<Result>(set: TrainingSet, use: <Fit>(learner: Learner<Fit>) => Task<Result>): Task<Result>;
}
