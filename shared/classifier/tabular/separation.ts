// With no penalty, finite weights exist unless some direction of the weights lowers no row's margin over any other
// class, and raises one (Albert and Anderson, 1984). A slow fit proves neither, so this settles it beforehand.
import { leadingScores, projectOntoCone } from "../../optimize/linear-programme.ts";
import { list, quote } from "../../phrases.ts";
import { Refusal } from "../../refusal.ts";
import type { Host } from "../../work/host.ts";
import type { Task } from "../../work/task.ts";
import { NO_FOLD } from "../learner.ts";
import type { Header } from "../model.ts";
import { type Design, firstPoint } from "./design.ts";
import { fitRows } from "./fit.ts";
import type { Rows } from "./loss.ts";
import type { Tile } from "./tiles.ts";

/** Along a unit direction, a smaller margin than this is the rounding of features that depend on one another. */
const LEAST_MARGIN = 1e-9;
/** Enough for a fit to tell all rows apart, where that is easy. */
const TRIAL_STEPS = 30;

/** Returns only where finite weights exist. */
export function* refuseSeparable(rows: Rows, layout: Header, path: string, host: Host): Task<void> {
  const { design } = rows;
  const refuse = (evidence: string): Refusal => {
    const message =
      `${evidence}, so with "l2": 0 the weights would grow without end. ` +
      'Give a positive "l2", or leave it to "auto".';
    return new Refusal("separable", message, [{ path, message }]);
  };
  const { sums, leastWeight } = yield* sumByClass(rows, host);
  const gap = levelWithoutClass(design, sums, layout);
  if (gap) throw refuse(gap);

  // Below this loss, every row gives its own class more than a half.
  const apart = leastWeight * Math.LN2;
  const rule = (value: number, _: unknown, decrement: number): number =>
    Math.min(value / apart, (100 * decrement) / value);
  const trial = yield* fitRows(
    rows,
    { l2: 0, fold: NO_FOLD, start: firstPoint(design), rule, mostSteps: TRIAL_STEPS },
    host,
  );
  if (trial.value < 0.999 * apart) throw refuse("The columns tell the classes apart without a single mistake");

  const price = (direction: Float64Array): Task<Float64Array[]> => bestMargins(rows, direction, 0, host);
  const { outcome, direction } = yield* projectOntoCone(negativeSumOfMargins(design, sums), price, host);
  if (outcome === "undecided") {
    const message = 'Rounding hides whether finite weights exist with "l2": 0. Give a positive "l2", however small.';
    throw new Refusal("not_converged", message, [{ path, message }]);
  }
  if (outcome === "inside") return;
  const separating = direction.map((value) => -value);
  if ((yield* bestMargins(rows, separating, LEAST_MARGIN, host)).length === 0) return;
  throw refuse(
    `Some rows can be told from another class without a mistake, by ${columnsOf(design, separating, layout)}`,
  );
}

/** Each feature's sum over the rows of each class, at `class * width + feature`. Weights do not matter here. */
function sumByClass({ design, blocks }: Rows, host: Host): Task<{ sums: Float64Array; leastWeight: number }> {
  const { classCount, width } = design;
  const start = () => ({ sums: new Float64Array(classCount * width), leastWeight: Infinity });
  return host.fold(blocks.length, start, function* (state, index) {
    const { rows, labels, weights, numbers, levels } = yield* host.load(blocks[index]);
    for (let i = 0; i < rows; i++) {
      const line = labels[i] * width;
      state.leastWeight = Math.min(state.leastWeight, weights[i]);
      state.sums[line]++;
      for (let at = i, feature = 1; at < numbers.length; at += rows) state.sums[line + feature++] += numbers[at];
      for (let at = i; at < levels.length; at += rows) state.sums[line + 1 + levels[at]]++;
    }
    yield* host.spend(3 * (numbers.length + levels.length));
  });
}

/** The commonest kind of separation: lowering that class's weight of that level harms no row. */
function levelWithoutClass({ dense, width }: Design, sums: Float64Array, layout: Header): string | undefined {
  let feature = dense;
  for (const { name, levels } of layout.categories) {
    for (const level of levels) {
      const absent = layout.classes.find((_, k) => sums[k * width + feature] === 0);
      const cell = level === null ? "a missing cell" : quote(level);
      if (absent !== undefined) return `No row with ${cell} in column ${quote(name)} has the label ${quote(absent)}`;
      feature++;
    }
  }
  return undefined;
}

/**
 * A margin vector is (e[label] - e[k]) ⊗ x, without the line of class 0, whose weights can be taken as 0. Their
 * negative sum is a non-negative combination of them exactly where no direction separates (Stiemke, 1915).
 */
function negativeSumOfMargins({ classCount, width }: Design, sums: Float64Array): Float64Array {
  const overall = new Float64Array(width);
  for (let at = 0; at < sums.length; at++) overall[at % width] += sums[at];
  return sums.slice(width).map((sum, at) => overall[at % width] - classCount * sum);
}

/** One pass: some margin vectors whose product with the direction exceeds `least`, the largest among them. */
function bestMargins(rows: Rows, direction: Float64Array, least: number, host: Host): Task<Float64Array[]> {
  const { design, blocks, tiles } = rows;
  const wanted = 2 * direction.length;
  const start = (): Float64Array[] => [];
  return host.fold(blocks.length, start, function* (found, index) {
    const gains: number[] = [];
    const places: [Tile, number, number][] = [];
    tiles.point.fill(0).set(direction, tiles.point.length - direction.length);
    yield* tiles.visit(blocks[index], NO_FOLD, host, (tile) => {
      const { values, stride } = tiles.scores;
      tiles.score(tile);
      for (let i = 0; i < tile.rows; i++) {
        let lowest = 0;
        for (let k = 1; k < design.classCount; k++)
          if (values[k * stride + i] < values[lowest * stride + i]) lowest = k;
        const gain = values[tile.labels[i] * stride + i] - values[lowest * stride + i];
        if (gain > least) places[gains.push(gain) - 1] = [tile, i, lowest];
      }
    });
    for (const position of leadingScores(Float64Array.from(gains), Math.ceil(wanted / blocks.length))) {
      found.push(marginVector(design, ...places[position]));
    }
  });
}

function marginVector({ classCount, width }: Design, tile: Tile, i: number, other: number): Float64Array {
  const { values, lines, stride } = tile.dense;
  const margin = new Float64Array((classCount - 1) * width);
  for (const [k, sign] of [
    [tile.labels[i], 1],
    [other, -1],
  ]) {
    if (k === 0) continue;
    for (let j = 0; j < lines; j++) margin[(k - 1) * width + j] = sign * values[j * stride + i];
    for (let at = i; at < tile.levels.length; at += stride) margin[(k - 1) * width + 1 + tile.levels[at]] = sign;
  }
  return margin;
}

/** The columns that a direction uses, the most used first. */
function columnsOf({ width }: Design, direction: Float64Array, { numbers, categories }: Header): string {
  const owners = [
    ...numbers.flatMap(({ name, missing }) => (missing ? [name, name] : [name])),
    ...categories.flatMap(({ name, levels }) => levels.map(() => name)),
  ];
  const used = [...direction.keys()].filter((at) => at % width > 0 && Math.abs(direction[at]) > 1e-6);
  used.sort((a, b) => Math.abs(direction[b]) - Math.abs(direction[a]));
  return list([...new Set(used.map((at) => quote(owners[(at % width) - 1])))]);
}
