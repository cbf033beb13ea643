// Seeded tables of any shape.
import { seededRandom } from "../../shared/random.ts";

export type Columns = Record<string, Float64Array | string[]>;

export function toCsv(columns: Columns): string {
  const cell = (value: number | string): string =>
    /[",\n]/.test(String(value)) ? `"${String(value).replaceAll('"', '""')}"` : String(value);
  const values = Object.values(columns);
  const lines = Array.from({ length: values[0].length }, (_, row) =>
    values.map((column) => cell(column[row])).join(","),
  );
  return `${Object.keys(columns).join(",")}\n${lines.join("\n")}\n`;
}

export function seededNormal(seed: number): () => number {
  const random = seededRandom(seed);
  return () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** Columns x0, x1, … in unlike scales, to five digits. `correlation` is the share of their variance that they have in common. */
export function numberColumns(rows: number, count: number, correlation = 0.3): Record<string, Float64Array> {
  const normal = seededNormal(rows + count);
  const common = Float64Array.from({ length: rows }, normal);
  const column = (index: number): Float64Array =>
    common.map((shared) => {
      const value = Math.sqrt(correlation) * shared + Math.sqrt(1 - correlation) * normal();
      return Math.round(1e4 * (value + (index % 3))) / 10 ** (4 - (index % 4));
    });
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [`x${index}`, column(index)]));
}

/** Columns c0, c1, … with these numbers of levels. Early levels are commoner, and neighbouring columns are related. */
export function categoryColumns(rows: number, levelCounts: readonly number[]): Record<string, string[]> {
  const random = seededRandom(rows + levelCounts.length);
  let positions = Float64Array.from({ length: rows }, random);
  const column = (levels: number): string[] => {
    positions = positions.map((position) => (random() < 0.3 ? position : random()));
    return Array.from(positions, (position) => `v${Math.floor(levels * position ** 1.5)}`);
  };
  return Object.fromEntries(levelCounts.map((levels, index) => [`c${index}`, column(levels)]));
}

/** The columns with a `label` drawn from a random softmax model of them. `signal` is the spread of its scores. */
export function withLabels(columns: Columns, classes: number, signal = 2): Columns {
  const normal = seededNormal(classes);
  const random = seededRandom(classes + 1);
  const features = Object.values(columns);
  const effects = (column: Columns[string]): ArrayLike<number> => {
    if (Array.isArray(column)) {
      const byLevel = new Map([...new Set(column)].map((level) => [level, normal()]));
      return column.map((level) => byLevel.get(level) as number);
    }
    const { mean, deviation } = spreadOf(column);
    const slope = normal() / deviation;
    return column.map((value) => slope * (value - mean));
  };
  const best = new Float64Array(features[0].length).fill(-Infinity);
  const label = Array.from(best, () => "");
  for (let k = 0; k < classes; k++) {
    // The largest of scores plus Gumbel noise is a draw from their softmax.
    const scores = best.map(() => -Math.log(-Math.log(random())));
    for (const effect of features.map(effects)) {
      for (let row = 0; row < scores.length; row++) scores[row] += (signal * effect[row]) / Math.sqrt(features.length);
    }
    scores.forEach((score, row) => {
      if (score > best[row]) [best[row], label[row]] = [score, `class${k}`];
    });
  }
  return { ...columns, label };
}

export function spreadOf(values: Float64Array): { mean: number; deviation: number } {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return { mean, deviation: Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length) };
}
