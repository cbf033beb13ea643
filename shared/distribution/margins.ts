import { checkWhole } from "../information/proportions.ts";
import { list, plural, quote } from "../phrases.ts";
import { invalid, type Warning } from "../refusal.ts";
import { findColumn, tidy } from "../table/names.ts";
import type { Margin, MarginConstraint, Stated } from "./statements.ts";

export interface LevelTargets {
  readonly [level: string]: number | LevelTargets;
}

/** The same for two levels of one margin only if they are the same. */
export function levelKey(level: readonly string[]): string {
  return level.length === 1 ? level[0] : JSON.stringify(level);
}

export function levelName(level: readonly string[]): string {
  return level.map(quote).join(" × ");
}

export function marginName({ columns }: Pick<Margin, "columns">): string {
  return levelName(columns);
}

/** The columns of a margin, spelt as the table spells them. */
export function marginColumns(asked: string | string[], names: readonly string[], path: string): string[] {
  const columns = [asked].flat().map((name) => names[findColumn(names, name, path)]);
  if (new Set(columns).size === columns.length) return columns;
  throw invalid(path, `The margin ${marginName({ columns })} names a column twice. Name each once.`);
}

export function stateMargin(
  constraint: MarginConstraint,
  stated: Stated,
  constraintPath: string,
  names: readonly string[],
  warnings: Warning[],
): Margin {
  const kind = "shares" in constraint ? "shares" : "counts";
  const path = `${constraintPath}.${kind}`;
  const targetsPath = `${constraintPath}.equals`;
  const columns = marginColumns("shares" in constraint ? constraint.shares : constraint.counts, names, path);
  const { levels, amounts } = flatten(constraint.equals, columns, targetsPath);
  const whole = amounts.reduce((sum, amount) => sum + amount, 0);
  const what = `the ${kind} of ${marginName({ columns })}`;
  if (kind === "shares")
    warnings.push(
      ...checkWhole(whole, what, targetsPath, {
        wholes: [1, 100],
        advice: ' For population counts, reweight takes "counts".',
      }),
    );
  if (whole === Infinity || (whole === 0 && !stated.given)) {
    throw invalid(targetsPath, `The sum of ${what} is ${whole}, and must be a finite number above 0.`);
  }
  return { ...stated, kind, path, columns, levels, shares: amounts.map((amount) => amount && amount / whole), whole };
}

function flatten(targets: LevelTargets, columns: string[], path: string): { levels: string[][]; amounts: number[] } {
  const levels: string[][] = [];
  const amounts: number[] = [];
  const seen = new Set<string>();
  const visit = (entry: number | LevelTargets, level: string[]): void => {
    if ((typeof entry === "number") !== (level.length === columns.length)) {
      const needs = `needs a number ${plural(columns.length, "level")} deep: by ${list(columns.map(quote), "and then")}`;
      throw invalid(path, `At ${levelName(level)}, the margin ${marginName({ columns })} ${needs}.`);
    }
    if (typeof entry !== "number") {
      for (const [name, inner] of Object.entries(entry)) visit(inner, [...level, tidy(name)]);
      return;
    }
    if (seen.has(levelKey(level))) throw invalid(path, `The level ${levelName(level)} has two targets. Keep one.`);
    seen.add(levelKey(level));
    levels.push(level);
    amounts.push(entry);
  };
  visit(targets, []);
  return { levels, amounts };
}
