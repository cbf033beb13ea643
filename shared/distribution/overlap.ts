// Two margins that share columns each imply a margin of those columns, and the two must agree.
import { levelKey } from "./margins.ts";
import { type Setting, sharesOf, TOLERANCE } from "./problem.ts";
import { isConditional, type Margin } from "./statements.ts";

export interface Disagreement {
  columns: string[];
  level: string[];
  /** The level's share by each of the two margins. */
  shares: [number, number];
}

/** The level of their common columns on which two margins differ most. Undefined if they agree, or cannot be compared. */
export function disagreementOf(one: Margin, other: Margin, setting: Setting): Disagreement | undefined {
  const columns = one.columns.filter((column) => other.columns.includes(column));
  if (columns.length === 0 || one.given !== other.given || isConditional(one) !== isConditional(other))
    return undefined;
  const sums = new Map<string, Disagreement>();
  [one, other].forEach((margin, side) => {
    const { levels, spellings } = setting.sample.margins[margin.source];
    const places = columns.map((column) => margin.columns.indexOf(column));
    sharesOf(margin, setting).forEach((share, index) => {
      const level = places.map((c) => spellings[c].get(levels[index][c]) ?? levels[index][c]);
      const sum = sums.get(levelKey(level)) ?? { columns, level, shares: [0, 0] };
      sum.shares[side] += share;
      sums.set(levelKey(level), sum);
    });
  });
  const gap = ({ shares }: Disagreement): number => Math.abs(shares[0] - shares[1]);
  const widest = [...sums.values()].reduce((a, b) => (gap(b) > gap(a) ? b : a));
  return gap(widest) > TOLERANCE ? widest : undefined;
}
