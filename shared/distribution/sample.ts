// The one reading of the rows. It leaves them in blocks that the host keeps, and notes what the problem needs to know.
import { invalid } from "../refusal.ts";
import { arraysHeld } from "../table/expression/evaluate.ts";
import type { Dataset, Table } from "../table/table.ts";
import type { Host, Kept } from "../work/host.ts";
import type { Task } from "../work/task.ts";
import { type LevelsSeen, noLevelsSeen, readCodes } from "./level-codes.ts";
import { type Mentions, noteMentionsIn } from "./mentions.ts";
import { isWorthMerging, MERGING_BYTES, type Measured, type Membership, mergeRows } from "./merge.ts";
import { type Extent, maskOf, readCondition, readQuantity, readWeights } from "./part-reader.ts";
import { checkConstraintCount, type Plan } from "./statements.ts";

/** Cells of one part: all of them, or a run. */
export interface Piece extends Omit<Measured, "prior"> {
  part: number;
  /** Its first cell's place in the part, and how many that has. */
  from: number;
  cellsInPart: number;
  /** Undefined where the prior is 1 throughout. */
  logPrior: Float64Array | undefined;
  membership: Kept<Membership> | undefined;
}

export interface Sample {
  blocks: Kept<Piece[]>[];
  /** The last pieces, which are in no block. A request's are all here. */
  pieces: Piece[];
  parts: number;
  rows: number;
  /** Those with a prior above 0. */
  countedRows: number;
  cells: number;
  largestPiece: number;
  /** Of each quantity. */
  extents: Extent[];
  margins: LevelsSeen[];
  mentions: Mentions;
  /** The prior's sum, which may overflow; its logarithm, which does not; and that of the lightest cell. */
  total: number;
  logTotal: number;
  logLightest: number;
}

export interface Prior {
  /** A column's name, or the values of a dataset in one part. */
  from: string | Float64Array | undefined;
  path: string;
}

/** A load costs the same for any block up to about this size. */
const BLOCK_BYTES = 4 * 2 ** 20;
/** Merging, and the logarithm of its prior. */
const WORK_PER_ROW = 20;
/** Cells that would take more than this share of the memory allowed are cut into pieces of `PIECE_BYTES`. */
const MOST_MEMORY_COPIED = 1 / 8;
const PIECE_BYTES = 2 ** 20;

export function* readSample(data: Dataset, plan: Plan, prior: Prior, host: Host): Task<Sample> {
  checkSize(plan, plan.margins, host);
  const sample = yield* host.fold(
    data.parts,
    () => emptySample(plan),
    (sample) => addPart(sample, data, plan, prior, host),
  );
  if (sample.countedRows > 0) return sample;
  throw invalid(prior.path, `Every value of ${prior.path} is 0. At least one must be above 0.`);
}

function checkSize(plan: Plan, margins: { levels: unknown[] }[], host: Host): void {
  const levels = margins.reduce((sum, margin) => sum + margin.levels.length, 0);
  checkConstraintCount(host.limits, plan.quantities.length + levels);
}

function cellBytes(plan: Plan): number {
  return 8 * (1 + plan.quantities.length + plan.conditions.length) + 4 * plan.margins.length;
}

function emptySample(plan: Plan): Sample {
  return {
    blocks: [],
    pieces: [],
    parts: 0,
    rows: 0,
    countedRows: 0,
    cells: 0,
    largestPiece: 0,
    extents: plan.quantities.map(() => ({ min: Infinity, max: -Infinity })),
    margins: plan.margins.map(noLevelsSeen),
    mentions: new Map(),
    total: 0,
    logTotal: -Infinity,
    logLightest: Infinity,
  };
}

function* addPart(sample: Sample, data: Dataset, plan: Plan, prior: Prior, host: Host): Task<void> {
  const table = yield* data.part(sample.parts);
  const claimed = table.rows * (cellBytes(plan) + 8 * Math.max(1, scratchArrays(plan)));
  yield* host.claim(claimed, "the constraints' values");
  const weights = typeof prior.from === "string" ? readWeights(table, prior.from, prior.path) : prior.from;
  const rows = yield* measure(table, plan, weights, sample, host);
  checkSize(plan, sample.margins, host);
  const merging = isWorthMerging(rows);
  if (merging) yield* host.claim(table.rows * MERGING_BYTES, "finding rows that are alike");
  const merged = merging ? mergeRows(rows) : undefined;
  const membership = merged && (yield* host.keep(merged.membership));
  const cells = merged?.cells ?? rows;
  addPieces(sample, cells, membership, pieceLength(cells.length, cellBytes(plan), host));
  sample.rows += table.rows;
  sample.countedRows += weights ? weights.reduce((sum, weight) => sum + Number(weight > 0), 0) : table.rows;
  yield* host.spend(table.rows * (merging || weights ? WORK_PER_ROW + cellBytes(plan) / 4 : cellBytes(plan) / 8));
  host.report({ phase: "preparing", rows: sample.rows, fraction: sample.parts / data.parts });

  const bytes = sample.pieces.reduce((sum, piece) => sum + piece.length * cellBytes(plan), 0);
  if (bytes >= BLOCK_BYTES && data.parts > 1) sample.blocks.push(yield* host.keep(sample.pieces.splice(0)));
  const kept = cells.length * cellBytes(plan) + (merged ? table.rows * (weights ? 12 : 4) + 8 * cells.length : 0);
  host.release(claimed + (merging ? table.rows * MERGING_BYTES : 0) - (host.holdsBlocks ? kept : 0));
}

/** The kernels work on a copy of one piece. Cutting saves that memory, at the price of copying in every pass. */
function pieceLength(cells: number, bytesEach: number, host: Host): number {
  const cuts = host.holdsBlocks && cells * bytesEach > MOST_MEMORY_COPIED * host.limits.memory;
  return cuts ? Math.ceil(PIECE_BYTES / bytesEach) : cells;
}

function addPieces(sample: Sample, cells: Measured, membership: Piece["membership"], most: number): void {
  const logPrior = notePrior(sample, cells);
  const part = sample.parts++;
  for (let from = 0; from < cells.length; from += most) {
    const length = Math.min(most, cells.length - from);
    const cut = <Values extends Float64Array | Int32Array>(column: Values): Values =>
      length === cells.length ? column : (column.subarray(from, from + length) as Values);
    const [values, codes] = [cells.values.map(cut), cells.codes.map(cut)];
    sample.pieces.push({
      part,
      from,
      cellsInPart: cells.length,
      length,
      values,
      codes,
      logPrior: logPrior && cut(logPrior),
      membership,
    });
    sample.largestPiece = Math.max(sample.largestPiece, length);
  }
  sample.cells += cells.length;
}

/** The most arrays that one of the expressions holds beside its result. */
function scratchArrays({ quantities, conditions }: Plan): number {
  let most = 0;
  for (const { expression } of quantities) most = Math.max(most, arraysHeld(expression));
  for (const { expression } of conditions) most = Math.max(most, arraysHeld(expression));
  return most;
}

function* measure(table: Table, plan: Plan, prior: Measured["prior"], sample: Sample, host: Host): Task<Measured> {
  const source = { table, host, listener: noteMentionsIn(sample.mentions) };
  const conditions: Float64Array[] = [];
  for (const { expression } of plan.conditions) conditions.push(yield* readCondition(expression, source, prior));
  const values: Float64Array[] = [];
  for (const quantity of plan.quantities) {
    const mask = maskOf(quantity, conditions, prior);
    values.push(yield* readQuantity(quantity, source, mask, sample.extents[quantity.source]));
  }
  const codes: Int32Array[] = [];
  for (const margin of plan.margins) {
    codes.push(yield* readCodes(margin, source, maskOf(margin, conditions, prior), sample.margins[margin.source]));
  }
  return { length: table.rows, values: conditions.length > 0 ? values.concat(conditions) : values, codes, prior };
}

/** Adds the cells' prior to the sample's figures, and returns its logarithms. */
function notePrior(sample: Sample, { length, prior }: Measured): Float64Array | undefined {
  const logPrior = prior && new Float64Array(length);
  let sum = prior ? 0 : length;
  let logLightest = prior ? Infinity : 0;
  for (let i = 0; prior && logPrior && i < length; i++) {
    sum += prior[i];
    logPrior[i] = Math.log(prior[i]);
    if (prior[i] > 0 && logPrior[i] < logLightest) logLightest = logPrior[i];
  }
  sample.total += sum;
  sample.logLightest = Math.min(sample.logLightest, logLightest);
  if (sample.total < Infinity || !prior) {
    sample.logTotal = Math.log(sample.total);
  } else {
    const logUnit = Math.log(Number.MAX_VALUE);
    const units = prior.reduce((all, value) => all + value / Number.MAX_VALUE, Math.exp(sample.logTotal - logUnit));
    sample.logTotal = Math.log(units) + logUnit;
  }
  return logPrior;
}
