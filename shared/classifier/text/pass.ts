// One pass of dual coordinate ascent. The gap soon gathers in a few rows, such as near twins with different labels,
// so a pass visits each row by a chance that follows its need.
import { seededRandom, shuffledOrder } from "../../random.ts";
import type { Task } from "../../work/task.ts";
import { NO_FOLD } from "../learner.ts";
import type { DualRows } from "./rows.ts";
import { type Fit, ROWS_PER_SPEND, type Solver } from "./solver.ts";
import { poolTwins } from "./twins.ts";

/** Sums over all rows, estimated from those visited, each as it was found. */
export interface Estimate {
  gap: number;
  objective: number;
  need: number;
}

export interface Pass {
  /** From 0. */
  index: number;
  /** How many blocks it has been through. */
  visited: number;
  /** The share of their errors that the beliefs keep as they are reached: below 1 after the penalty has fallen. */
  shrink: number;
  /** Moves that gain less are not worth writing. */
  leastGain: number;
  /** A row with this much need is sure of a visit. The first pass visits all, to learn their needs. */
  sureNeed: number;
  estimate: Estimate;
}

/** A row's chance is the least one, plus this much for a row of mean need. */
const LEAST_CHANCE = 0.05;
const MEAN_CHANCE = 0.1;
/** A row may seem content by luck, so a visit takes at most half of its need away. */
const NEED_KEPT = 0.5;
/** Of the mean row's gap, shared among its classes. */
const LEAST_GAIN = 0.01;
/**
 * A block swept alone pulls the common features' weights to suit itself, and the next block pulls them back. So a
 * request sweeps all blocks together, and a job this many, in new company each pass.
 */
const GROUP_BLOCKS = 3;

export function firstPass(): Pass {
  return { index: 0, visited: 0, shrink: 1, leastGain: 0, sureNeed: 0, estimate: { gap: 0, objective: 0, need: 0 } };
}

export function nextPass({ matrix, problem }: Solver, last: Pass, tolerance: number): Pass {
  const { gap, objective, need } = last.estimate;
  const { rows } = problem.shape;
  const meanGap = Math.max(Math.min(gap, objective), tolerance * objective) / rows;
  return {
    ...firstPass(),
    index: last.index + 1,
    leastGain: (LEAST_GAIN * meanGap) / Math.sqrt(matrix.width),
    sureNeed: need / rows / MEAN_CHANCE,
  };
}

function shrinkBeliefs({ beliefs, labels }: DualRows, width: number, share: number): void {
  for (let i = 0; i < beliefs.length; i++) beliefs[i] *= share;
  for (let row = 0; row < labels.length; row++) beliefs[row * width + labels[row]] += 1 - share;
}

function chanceOf({ sureNeed }: Pass, rows: DualRows, row: number): number {
  return sureNeed > 0 ? Math.min(1, LEAST_CHANCE + rows.needs[row] / sureNeed) : 1;
}

/** Readies a block for the pass, and draws the rows to visit. The first pass takes out the rows of `fold`. */
function drawRows(solver: Solver, pass: Pass, rows: DualRows, fit: Fit, fold: number, random: () => number): number[] {
  const { width } = solver.matrix;
  const isHeldOut = (row: number): boolean => fold !== NO_FOLD && rows.folds[row] === fold;
  if (pass.shrink < 1) shrinkBeliefs(rows, width, pass.shrink);
  poolTwins(rows, width, isHeldOut);
  const drawn: number[] = [];
  for (let row = 0; row < rows.count; row++) {
    if (!isHeldOut(row)) {
      if (random() < chanceOf(pass, rows, row)) drawn.push(row);
    } else if (pass.index === 0) solver.step.forget(rows, row, fit.penalty);
  }
  return drawn;
}

function visit({ step }: Solver, pass: Pass, rows: DualRows, row: number, penalty: number): number {
  const { estimate } = pass;
  const chance = chanceOf(pass, rows, row);
  const work = step.improve(rows, row, penalty, pass.leastGain);
  const need = Math.sqrt(step.gap);
  rows.needs[row] = Math.max(need, NEED_KEPT * rows.needs[row]);
  estimate.gap += step.gap / chance;
  estimate.objective += step.objective / chance;
  estimate.need += need / chance;
  return work;
}

/** Visits the rows of these blocks in one random order. */
function* sweepGroup(solver: Solver, pass: Pass, group: DualRows[], fit: Fit, fold: number): Task<void> {
  const { host, matrix } = solver;
  const seed = pass.index * fit.duals.length + pass.visited;
  const random = seededRandom(~seed);
  const places: number[] = [];
  for (const [member, rows] of group.entries()) {
    for (const row of drawRows(solver, pass, rows, fit, fold, random)) places.push(row * group.length + member);
    yield* host.spend(15 * rows.count + 2 * rows.twins.length * matrix.width);
  }
  const order = shuffledOrder(places.length, seed);
  for (let next = 0; next < order.length; ) {
    let work = 0;
    for (const end = Math.min(next + ROWS_PER_SPEND, order.length); next < end; next++) {
      const place = places[order[next]];
      work += visit(solver, pass, group[place % group.length], Math.floor(place / group.length), fit.penalty);
    }
    yield* host.spend(work);
  }
}

/** Takes a pass through its next group of blocks. The rows of `fold` are left out. */
export function* sweep(solver: Solver, pass: Pass, fit: Fit, fold: number): Task<void> {
  const { host } = solver;
  const { duals } = fit;
  const size = host.holdsBlocks ? duals.length : GROUP_BLOCKS;
  const ahead = shuffledOrder(duals.length, pass.index).subarray(pass.visited);
  const indexes = ahead.subarray(0, size);
  const group: DualRows[] = [];
  for (const [member, index] of indexes.entries()) {
    for (const soon of ahead.subarray(member, member + 2)) {
      host.foresee(solver.problem.blocks[soon]);
      if (duals[soon]) host.foresee(duals[soon]);
    }
    group.push(yield* solver.loadDualRows(fit, index));
  }
  yield* sweepGroup(solver, pass, group, fit, fold);
  for (const [member, index] of indexes.entries()) {
    const { beliefs, needs } = group[member];
    if (duals[index]) host.drop(duals[index]);
    duals[index] = yield* host.keep({ beliefs, needs });
  }
  pass.visited += indexes.length;
}
