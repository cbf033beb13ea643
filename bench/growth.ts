// How time and memory grow with ten times the input. Each size runs in a process of its own, so that peaks stay apart.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { classify, InfeasibleError, reweight, solve, train } from "maxent-edge/local";
import { EIGHT_MARGINS, shiftedMargins } from "./cases/reweight.ts";
import { tiltedMeans } from "./cases/solve.ts";
import { categoryColumns, numberColumns, toCsv, withLabels } from "./data/tables.ts";
import { labelledTexts } from "./data/texts.ts";
import { duration, table, threeDigits } from "./report.ts";
import { medianMs } from "./timing.ts";

type Call = () => Promise<unknown>;

/** The larger number of rows, and the call for any number. */
const WORK: Record<string, [number, (rows: number) => Call | Promise<Call>]> = {
  "solve, 30 moments": [
    200_000,
    (rows) => {
      const outcomes = numberColumns(rows, 30);
      const constraints = tiltedMeans(outcomes).map(({ mean, equals = NaN }) => ({ mean, equals }));
      return () => solve({ outcomes, constraints });
    },
  ],
  "rake on 8 margins, from CSV": [1_000_000, (rows) => raking(rows).solved],
  "train on 15 columns, from CSV": [
    300_000,
    (rows) => {
      const data = toCsv(withLabels({ ...numberColumns(rows, 10), ...categoryColumns(rows, [3, 8, 20, 50]) }, 3));
      return () => train({ data, label: "label", l2: 1 });
    },
  ],
  "train on texts, 20 classes": [
    100_000,
    (rows) => {
      const data = labelledTexts(rows, 20, 12, 2);
      return () => train({ data, label: "label", l2: 1 });
    },
  ],
  "classify texts": [
    100_000,
    async (rows) => {
      const { model } = await train({ data: labelledTexts(500, 20, 12, 2), label: "label", l2: 1 });
      const inputs = labelledTexts(rows, 20, 12, 3).text;
      return () => classify({ model, inputs });
    },
  ],
};

function raking(rows: number): { solved: Call; refused: Call } {
  const columns = categoryColumns(rows, EIGHT_MARGINS);
  const constraints = shiftedMargins(columns);
  const data = toCsv(columns);
  // The rows that are in both of two levels cannot outweigh either level.
  const impossible = { probability: "c1 == 'v0' and c2 == 'v0'", min: constraints[1].equals.v0 + 0.01 };
  return {
    solved: () => reweight({ data, constraints }),
    refused: () => assert.rejects(reweight({ data, constraints: [...constraints, impossible] }), InfeasibleError),
  };
}

interface Cost {
  ms: number;
  /** The peak of the process's resident memory, less what it was before the input was made. */
  megabytes: number;
}

const self = fileURLToPath(import.meta.url);

export async function growth(): Promise<void> {
  const printRow = table("Ten times the input, in local mode", ["Work", "Rows", "Time", "Memory, input included"]);
  for (const [name, [rows]] of Object.entries(WORK)) {
    const [small, large] = [rows / 10, rows].map(
      (size): Cost =>
        JSON.parse(
          execFileSync(process.execPath, [...process.execArgv, self, name, String(size)], { encoding: "utf8" }),
        ),
    );
    printRow(
      name,
      `${threeDigits(rows / 10)} to ${threeDigits(rows)}`,
      `${duration(small.ms)} to ${duration(large.ms)} (${(large.ms / small.ms).toFixed(1)}×)`,
      `${threeDigits(small.megabytes)} to ${threeDigits(large.megabytes)} MB (${(large.megabytes / small.megabytes).toFixed(1)}×)`,
    );
  }
  const { solved, refused } = raking(100_000);
  const [solving, explaining] = [await medianMs(solved), await medianMs(refused)];
  table("Explaining a conflict", ["Work", "Solved", "Refused and explained", "In solves"])(
    "rake 100,000 rows on 8 margins, from CSV",
    duration(solving),
    duration(explaining),
    (explaining / solving).toFixed(1),
  );
}

if (process.argv[1] === self) {
  const before = process.memoryUsage.rss();
  const call = await WORK[process.argv[2]][1](Number(process.argv[3]));
  // Sampled at the work's pauses, since the system's own peak is inherited from the parent process.
  let peak = 0;
  const sample = (): void => {
    peak = Math.max(peak, process.memoryUsage.rss());
  };
  const timer = setInterval(sample);
  await call();
  sample();
  clearInterval(timer);
  const megabytes = (peak - before) / 2 ** 20;
  console.log(JSON.stringify({ ms: await medianMs(call), megabytes }));
}
