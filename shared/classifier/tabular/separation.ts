// With no penalty, finite weights exist unless some direction of the weights lowers no row's margin over any other
// class, and raises one (Albert and Anderson, 1984). A slow fit proves neither, so this settles it beforehand.
import { projectOntoCone } from "../../optimize/linear-programme.ts";
import { list, quote } from "../../phrases.ts";
import { Refusal } from "../../refusal.ts";
import type { Host } from "../../work/host.ts";
import type { Task } from "../../work/task.ts";
import { NO_FOLD } from "../learner.ts";
import type { Header } from "../model.ts";
import { type Design, firstPoint } from "./design.ts";
import { fitRows } from "./fit.ts";
import type { Rows } from "./loss.ts";
import { bestMargins, negativeSumOfMargins, sumByClass } from "./margins.ts";

/** Along a unit direction, a smaller margin than this is the rounding of features that depend on one another. */
const LEAST_MARGIN = 1e-7;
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
