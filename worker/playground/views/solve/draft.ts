// What the Solve view's editors hold, and the request that it stands for.
import type { Constraint, SolveRequest } from "../../../../sdk/index.ts";
import { figure } from "../../../../shared/phrases.ts";
import { columnInExpression, levelInExpression } from "../../../../shared/table/expression/tokens.ts";
import { cellValue, unusedName } from "../../columns.ts";

export interface OutcomeGrid {
  names: string[];
  rows: string[][];
}

export interface ConstraintDraft {
  kind: "mean" | "probability" | "variance";
  expression: string;
  relation: "equals" | "min" | "max";
  target: number | undefined;
}

export type Columns = Record<string, (string | number)[]>;

/** An object holds a name only once, so a repeated one is numbered rather than lost. */
export function columnsOf({ names, rows }: OutcomeGrid): Columns {
  const columns = new Map<string, (string | number)[]>();
  for (const [index, name] of names.entries()) {
    const key = unusedName(name, [...columns.keys()]);
    columns.set(
      key,
      rows.map((row) => cellValue(row[index])),
    );
  }
  return Object.fromEntries(columns);
}

export function solveRequest(outcomes: Columns, drafts: readonly ConstraintDraft[]): SolveRequest {
  const constraints = drafts.map(({ kind, expression, relation, target }) => ({
    [kind]: expression,
    [relation]: target,
  }));
  return { outcomes, constraints: constraints as unknown as Constraint[], base: 2 };
}

/** A constraint to start from: the chance of the first outcome, with a bound that asks for nothing yet. */
export function newConstraint(columns: Columns): ConstraintDraft {
  const [[name, [first]]] = Object.entries(columns);
  const expression = `${columnInExpression(name)} == ${typeof first === "number" ? first : levelInExpression(first)}`;
  return { kind: "probability", expression, relation: "min", target: 0 };
}

/** An outcome to start from: the last one's numbers, each one higher. */
export function nextRow({ rows }: OutcomeGrid): string[] {
  return rows[rows.length - 1]
    .map(cellValue)
    .map((cell) => (typeof cell === "number" ? figure(cell + 1) : `outcome ${rows.length + 1}`));
}

/** Outcomes go by their first column. */
export function labelsOf(outcomes: Columns): string[] {
  return Object.values(outcomes)[0].map(String);
}
