// How far each member of a conflict could go while the others hold.
import type { Task } from "../work/task.ts";
import type { Conflict } from "./advice.ts";
import { attainable } from "./attainable.ts";
import { problemOf } from "./features.ts";
import { fit } from "./fit.ts";
import { meanInOwnUnits, variablesOf } from "./moments.ts";
import type { Extent } from "./part-reader.ts";
import { type Setting, sharesOf, TOLERANCE, unitOf } from "./problem.ts";
import type { Rows } from "./rows.ts";
import { isConditional, isMargin, type Margin, type Quantity, type Statement } from "./statements.ts";

/** An error lists no more issues than this. */
const MOST_RANGES = 20;
/** A conflict among margins need not show in any one level, so only the likeliest are tried. */
const MOST_LEVELS_TRIED = 3;
/** Among more, naming a level would cost many times what finding the conflict did. */
const MOST_MARGINS_SEARCHED = 3;
const MOST_LEVELS_SEARCHED = 120;

/** Fills in `conflict.attainable`; and where that explains nothing, `conflict.level`. */
export function* findReach(rows: Rows, setting: Setting, conflict: Conflict): Task<void> {
  const { statements } = conflict;
  const quantities = statements.filter((statement): statement is Quantity => !isMargin(statement));
  const firstOfMatch = quantities.find(({ origin }) => origin === "match");
  const listed = quantities.filter((quantity) => quantity.origin !== "match" || quantity === firstOfMatch);
  for (const quantity of listed.slice(0, MOST_RANGES)) {
    // A mean's variances may be out of reach about the mean that was asked for. Its range is then without them.
    const plain = statements.filter((other) => isMargin(other) || other.about !== quantity);
    let range = yield* rangeOf(rows, setting, conflict, quantity);
    if (!range && plain.length < statements.length) {
      range = yield* rangeOf(rows, setting, { ...conflict, statements: plain }, quantity);
    }
    if (range) conflict.attainable.set(quantity, range);
  }
  const levels = statements.reduce((sum, statement) => sum + (isMargin(statement) ? statement.levels.length : 0), 0);
  const small = statements.length <= MOST_MARGINS_SEARCHED && levels <= MOST_LEVELS_SEARCHED;
  if (quantities.length === 0 && small) conflict.level = yield* levelOutOfReach(rows, setting, conflict);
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

/** The levels whose multipliers a failed search pushed furthest from those of their margin, the furthest first. */
function* suspectLevels(rows: Rows, setting: Setting, { statements, bounds }: Conflict): Task<Suspect[]> {
  const problem = problemOf(setting, statements, bounds);
  const blame = yield* rows.host.stage(function* () {
    const failure = yield* fit(rows, problem);
    return "blame" in failure ? failure.blame : new Float64Array(problem.lower.length);
  });
  const suspects = (statements as Margin[]).flatMap((margin, s) => {
    const shares = sharesOf(margin, setting);
    const pushes = variablesOf(problem, margin, s).map((j) => blame[j] || 0);
    const usual = pushes.reduce((sum, push, level) => sum + push * shares[level], 0);
    return shares.map((share, level) => ({ margin, level, share, blame: Math.abs(pushes[level] - usual) }));
  });
  return suspects.sort((a, b) => b.blame - a.blame);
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
