// A seeded table of 15 columns and any length, made as it is read, whose label follows a known logistic model.
import { seededRandom } from "../../shared/random.ts";
import { seededNormal } from "./tables.ts";

/** What a unit of x0, x1, … adds to the log odds of "yes". Column j has the deviation j + 1. */
export const SLOPES = [0.8, -0.3, 0.2, -0.1, 0.06, 0, 0.05, -0.04, 0.02];
const LEVEL_COUNTS = [2, 5, 8, 16, 50];
const ROWS_PER_CHUNK = 5000;

export function census(rows: number): ReadableStream<Uint8Array> {
  const normal = seededNormal(1);
  const random = seededRandom(2);
  const line = (): string => {
    const common = normal();
    const numbers = SLOPES.map((_, j) => Math.round(100 * (j + 1) * (0.6 * common + 0.8 * normal())) / 100);
    const levels = LEVEL_COUNTS.map((count) => Math.floor(count * random() ** 1.5));
    const logOdds =
      numbers.reduce((sum, value, j) => sum + SLOPES[j] * value, 0) +
      levels.reduce((sum, level) => sum + 0.3 * Math.sin(level), -1);
    const label = random() < 1 / (1 + Math.exp(-logOdds)) ? "yes" : "no";
    return `${numbers.join(",")},v${levels.join(",v")},${label}\n`;
  };
  const encoder = new TextEncoder();
  const header = [...SLOPES.map((_, j) => `x${j}`), ...LEVEL_COUNTS.map((_, j) => `c${j}`), "label"];
  let left = rows;
  return new ReadableStream({
    start: (stream) => stream.enqueue(encoder.encode(`${header.join(",")}\n`)),
    pull(stream): void {
      const length = Math.min(left, ROWS_PER_CHUNK);
      stream.enqueue(encoder.encode(Array.from({ length }, line).join("")));
      left -= length;
      if (left === 0) stream.close();
    },
  });
}
