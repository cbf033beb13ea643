// From "these cannot all hold" to a set from which none can be dropped, with the range that each member could attain.
import { Refusal } from "../refusal.ts";
import { ready, type Task } from "../work/task.ts";
import { absentLevels, adviceOn, type Conflict } from "./advice.ts";
import { problemOf } from "./features.ts";
import { canBeMet } from "./fit.ts";
import { variablesOf } from "./moments.ts";
import type { Bounds, Problem, Setting } from "./problem.ts";
import { findReach } from "./reach.ts";
import type { Rows } from "./rows.ts";
import { isMargin, pathOf } from "./statements.ts";

/** A statement's place in the plan, or this for the bounds. */
const BOUNDS = -1;

/** Members that are dropped together. */
type Unit = number[];

interface Inquiry {
  rows: Rows;
  setting: Setting;
  bounds: Bounds | undefined;
  /** Always proved, and made smaller and fuller as the work goes on. */
  conflict: Conflict;
}

/** The refusal of a problem that has no solution. Where the work runs out, it has the smallest set proved by then. */
export function* explain(rows: Rows, setting: Setting, whole: Problem, blame: Float64Array): Task<Refusal> {
  const conflict: Conflict = { statements: [], bounds: undefined, known: "infeasible", attainable: new Map() };
  const inquiry = { rows, setting, bounds: whole.bounds, conflict };
  const units = unitsOf(setting, whole, blame);
  note(inquiry, units);
  try {
    const needed = yield* dropAllPossible(inquiry, units, []);
    conflict.known = "minimal";
    // `match` is one member to the caller, and its message says which of its columns matter.
    const match = needed.find((unit) => unit.length > 1) ?? [];
    const others = needed.filter((unit) => unit !== match);
    const columns = match.map((member) => [member]);
    if (columns.length > 0) yield* dropAllPossible(inquiry, columns, others);
    yield* findReach(rows, setting, conflict);
    conflict.known = "all";
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  return adviceOn(conflict, setting);
}

/** The hard statements and the bounds, the likeliest to be innocent first. */
function unitsOf({ plan }: Setting, whole: Problem, blame: Float64Array): Unit[] {
  const weights = plan.statements.map((statement, s) =>
    variablesOf(whole, statement, s).reduce((most, j) => Math.max(most, Math.abs(blame[j]) || 0), 0),
  );
  const hard = [...plan.statements.keys()].filter((s) => plan.statements[s].uncertainty === undefined);
  const units = new Map<string, Unit>();
  for (const s of hard.sort((a, b) => weights[a] - weights[b])) {
    const path = pathOf(plan.statements[s]);
    units.set(path, (units.get(path) ?? []).concat(s));
  }
  return whole.bounds ? [[BOUNDS], ...units.values()] : [...units.values()];
}

/** A variance is about its mean, and goes when that goes. */
function membersOf({ setting, bounds }: Inquiry, units: Unit[]): Pick<Conflict, "statements" | "bounds"> {
  const chosen = new Set(units.flat());
  const all = setting.plan.statements.filter((_, s) => chosen.has(s));
  const statements = all.filter(
    (statement) => isMargin(statement) || !statement.about || all.includes(statement.about),
  );
  return { statements, bounds: chosen.has(BOUNDS) ? bounds : undefined };
}

function note(inquiry: Inquiry, units: Unit[]): void {
  Object.assign(inquiry.conflict, membersOf(inquiry, units));
}

function* canHold(inquiry: Inquiry, units: Unit[]): Task<boolean> {
  const { statements, bounds } = membersOf(inquiry, units);
  if (statements.length === 0 && !bounds) return true;
  return yield* canBeMet(inquiry.rows, problemOf(inquiry.setting, statements, bounds));
}

/**
 * A deletion filter. It drops half of the untried units at a time, and halves that number whenever the rest can hold,
 * so k culprits among n cost about k log(n / k) fits.
 */
function* dropAllPossible(inquiry: Inquiry, units: Unit[], fixed: Unit[]): Task<Unit[]> {
  const { host } = inquiry.rows;
  const { needed } = yield* host.iterate(
    () => ready({ untried: units, needed: [] as Unit[], batch: Math.ceil(units.length / 2) }),
    function* (state) {
      note(inquiry, [...fixed, ...state.needed, ...state.untried]);
      const rest = state.untried.slice(state.batch);
      if (!(yield* canHold(inquiry, [...fixed, ...state.needed, ...rest]))) {
        state.untried = rest;
        state.batch = Math.min(state.batch, Math.ceil(rest.length / 2));
      } else if (state.batch > 1) {
        state.batch = Math.ceil(state.batch / 2);
      } else {
        state.needed.push(state.untried[0]);
        state.untried = rest;
      }
      host.report({ phase: "explaining", fraction: 1 - state.untried.length / units.length });
      return state.untried.length === 0;
    },
  );
  note(inquiry, [...fixed, ...needed]);
  return needed;
}

/** The refusal for a hard margin that has a target for a level without rows, which needs no search to find. */
export function absentLevelRefusal(setting: Setting): Refusal | undefined {
  const margin = setting.plan.margins.find(
    (margin) => margin.uncertainty === undefined && absentLevels(margin, setting).length > 0,
  );
  return margin && adviceOn({ statements: [margin], bounds: undefined, known: "all", attainable: new Map() }, setting);
}
