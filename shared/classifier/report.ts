import type { Scores } from "../information/scorecard.ts";
import type { Kind } from "./kinds.ts";
import type { Model } from "./model.ts";

export interface Coefficient {
  column: string;
  /** Absent for a number's own value; null for a missing cell. */
  level?: string | null;
  values: number[];
}

export interface Report {
  rows: number;
  classes: string[];
  columns: Record<string, Kind>;
  l2: number;
  objective: number;
  balanceResidual: number;
  intercepts: number[];
  coefficients: Coefficient[];
  strongestWords: { label: string; words: string[] }[];
  validation?: Scores;
}

/**
 * The weights in the columns' own units, one for each class. A class's score is its intercept plus, for each column,
 * the value times its coefficient, or else the coefficient of the level or of a missing cell.
 */
export function coefficientsOf(model: Model): Pick<Report, "intercepts" | "coefficients"> {
  const vectors = model.intercepts.length;
  const byClass = (values: Float64Array): number[] => (vectors === 1 ? [0, values[0]] : Array.from(values));
  let feature = 0;
  const nextWeights = (): number[] => byClass(model.weights.subarray(feature * vectors, ++feature * vectors));

  const intercepts = byClass(model.intercepts);
  const coefficients: Coefficient[] = [];
  for (const { name, mean, deviation, missing } of model.numbers) {
    const slopes = nextWeights().map((weight) => weight / deviation);
    for (const [k, slope] of slopes.entries()) intercepts[k] -= slope * mean;
    coefficients.push({ column: name, values: slopes });
    if (!missing) continue;
    coefficients.push({ column: name, level: null, values: nextWeights().map((flag, k) => flag + slopes[k] * mean) });
  }
  for (const { name, levels } of model.categories) {
    for (const level of levels) coefficients.push({ column: name, level, values: nextWeights() });
  }
  return { intercepts, coefficients };
}
