// How far each member of a conflict could go while the others hold.
import type { Task } from "../work/task.ts";
import type { Conflict } from "./advice.ts";
import { attainable } from "./attainable.ts";
import { evaluateDual } from "./dual.ts";
import { problemOf } from "./features.ts";
import { fit } from "./fit.ts";
import { meanInOwnUnits, variablesOf } from "./moments.ts";
import { disagreementOf } from "./overlap.ts";
import type { Extent } from "./part-reader.ts";
import { type Bounds, type Setting, sharesOf, TOLERANCE, unitOf } from "./problem.ts";
import type { Rows } from "./rows.ts";
import { isConditional, isMargin, type Margin, type Quantity, type Statement } from "./statements.ts";

/** An error lists no more issues than this. */
const MOST_RANGES = 20;
/** A conflict among margins need not show in any one level, so only the likeliest are tried. */
const MOST_LEVELS_TRIED = 3;
/** Among more, naming a level would cost many times what finding the conflict did. */
const MOST_MARGINS_SEARCHED = 3;

/** Fills in `conflict.attainable`; and where that explains nothing, `conflict.disagreement` or `conflict.level`. */
export function* findReach(rows: Rows, setting: Setting, conflict: Conflict): Task<void> {
  const { statements } = conflict;
  const quantities = statements.filter((statement): statement is Quantity => !isMargin(statement));
  const firstOfMatch = quantities.find(({ origin }) => origin === "match");
  const listed = quantities.filter((quantity) => quantity.origin !== "match" || quantity === firstOfMatch);
  for (const quantity of listed.slice(0, MOST_RANGES)) {
    // The means that allow a variance need not be an interval, and there may be none.
    if (quantities.some(({ about }) => about === quantity)) continue;
    const range = yield* rangeOf(rows, setting, conflict, quantity);
    if (range) conflict.attainable.set(quantity, range);
  }
  if (quantities.length > 0 || statements.length > MOST_MARGINS_SEARCHED) return;
  const [one, other] = statements as Margin[];
  if (statements.length === 2) conflict.disagreement = disagreementOf(one, other, setting);
  if (!conflict.disagreement) conflict.level = yield* levelOutOfReach(rows, setting, conflict);
}

function replacing({ statements }: Conflict, old: Statement, freed: Statement): Statement[] {
  return statements.map((statement) => (statement === old ? freed : statement));
}

function* rangeOf(rows: Rows, setting: Setting, conflict: Conflict, quantity: Quantity): Task<Extent | undefined> {
  const extent = setting.sample.extents[quantity.source];
  if (extent.min > extent.max) return undefined;
  const freed = replacing(conflict, quantity, { ...quantity, min: -Infinity, max: Infinity });
  const problem = problemOf(setting, freed, conflict.bounds);
  const line = problem.places[conflict.statements.indexOf(quantity)];
  const range = yield* rows.host.stage(() => attainable(rows, problem, line));
  const inOwnUnits = (mean: number): number => meanInOwnUnits(setting, quantity, problem.lines[line], mean);
  return range && { min: inOwnUnits(range.min), max: inOwnUnits(range.max) };
}

interface Suspect {
  margin: Margin;
  level: number;
  share: number;
  blame: number;
}

/** For a lone margin: how far each level's share lies outside what the bounds leave it. */
function* excesses(rows: Rows, setting: Setting, margin: Margin, { min, max }: Bounds): Task<number[][]> {
  const problem = { ...problemOf(setting, [margin], undefined), faces: [] };
  const { means } = yield* evaluateDual(rows, problem, new Float64Array(problem.lower.length), "none");
  const before = variablesOf(problem, margin, 0).map((j) => means[j]);
  const excess = (share: number, level: number): number =>
    Math.max(share - max * before[level] || 0, min * before[level] - share);
  return [sharesOf(margin, setting).map(excess)];
}

/** For each margin: how far a failed search pushed each level's multiplier from those of the others. */
function* pushes(rows: Rows, setting: Setting, margins: Margin[], bounds: Bounds | undefined): Task<number[][]> {
  const problem = problemOf(setting, margins, bounds);
  const failure = yield* fit(rows, problem);
  return margins.map((margin, s) => {
    const shares = sharesOf(margin, setting);
    const multipliers = variablesOf(problem, margin, s).map((j) => ("blame" in failure && failure.blame[j]) || 0);
    const usual = multipliers.reduce((sum, multiplier, level) => sum + multiplier * shares[level], 0);
    return multipliers.map((multiplier) => Math.abs(multiplier - usual));
  });
}

/** The likeliest level of each margin, then the next of each. */
function* suspectLevels(rows: Rows, setting: Setting, { statements, bounds }: Conflict): Task<Suspect[]> {
  const margins = statements as Margin[];
  const lone = bounds && margins.length === 1 && !isConditional(margins[0]);
  const blames = yield* rows.host.stage(() =>
    lone ? excesses(rows, setting, margins[0], bounds) : pushes(rows, setting, margins, bounds),
  );
  const suspects = margins.flatMap((margin, s) =>
    sharesOf(margin, setting)
      .map((share, level) => ({ margin, level, share, blame: blames[s][level] }))
      .sort((a, b) => b.blame - a.blame)
      .map((suspect, rank) => ({ ...suspect, rank })),
  );
  return suspects.sort((a, b) => a.rank - b.rank || b.blame - a.blame);
}

function* levelOutOfReach(rows: Rows, setting: Setting, conflict: Conflict): Task<Conflict["level"]> {
  const suspects = yield* suspectLevels(rows, setting, conflict);
  for (const { margin, level, share } of suspects.slice(0, MOST_LEVELS_TRIED)) {
    const freed = replacing(conflict, margin, { ...margin, uncertainty: Infinity });
    const problem = problemOf(setting, freed, conflict.bounds);
    const variable = variablesOf(problem, margin, conflict.statements.indexOf(margin))[level];
    const range = yield* rows.host.stage(() => attainable(rows, problem, variable));
    if (!range) continue;
    const [min, max] = [range.min, range.max].map((mean) => (isConditional(margin) ? mean + share : mean));
    const unit = unitOf(margin, setting);
    if (share >= min - TOLERANCE && share <= max + TOLERANCE) continue;
    return { margin, level, asked: share * unit, attainable: { min: min * unit, max: max * unit } };
  }
  return undefined;
}
