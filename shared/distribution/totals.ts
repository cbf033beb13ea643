// What the weights are to sum to.
import { ARITHMETIC_NOISE, ROUNDING_ALLOWANCE } from "../information/proportions.ts";
import { figure } from "../phrases.ts";
import { invalid } from "../refusal.ts";
import { marginName } from "./margins.ts";
import { type Plan, pathOf } from "./statements.ts";

/** The total that the request gives or implies; undefined for that of the base weights. Adds the plan's warnings. */
export function statedTotal(plan: Plan, total: number | undefined, weighted: boolean): number | undefined {
  const margins = plan.margins.filter(({ kind, given }) => kind === "counts" && !given);
  const stated = total ?? margins[0]?.whole;
  for (const margin of margins) {
    const excess = Math.abs(margin.whole / stated - 1);
    if (excess <= ARITHMETIC_NOISE) continue;
    const other = total === undefined ? `those of ${marginName(margins[0])} to` : '"total" is';
    const sums = `The counts of ${marginName(margin)} sum to ${figure(margin.whole)}, and ${other} ${figure(stated)}`;
    if (excess > ROUNDING_ALLOWANCE) {
      throw invalid(
        `${pathOf(margin)}.equals`,
        `${sums}. They may differ by 2% at most: correct one, or use "shares".`,
      );
    }
    plan.warnings.push({ code: "rescaled", message: `${sums}, so the first were rescaled.` });
  }
  const absolute = plan.statements.find(({ kind }) => kind === "sum" || kind === "counts");
  if (absolute && stated === undefined && !weighted) {
    const advice = 'Give "total", base weights in "weight", or "counts" without "given".';
    throw invalid(
      "total",
      `The ${absolute.kind} at ${pathOf(absolute)} cannot be met without a population size. ${advice}`,
    );
  }
  return stated;
}
