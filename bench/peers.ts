// Runs the other tools, each on one thread.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { shuffledOrder } from "../shared/random.ts";
import { medianMs } from "./timing.ts";

export interface PeerResult {
  name: string;
  /** Milliseconds from arrays in memory. */
  arrays?: number;
  /** Milliseconds from the CSV file. */
  file: number;
  /** Milliseconds from the CSV file to the answer as JSON, where the answer is long enough to matter. */
  served?: number;
  /** Figures to check ours against. */
  answer: Record<string, number>;
}

const PYTHON = process.env.PYTHON ?? "python3";

/** Settings that pin OpenBLAS to older processors would slow the peers down. */
const { OPENBLAS_CORETYPE, OPENBLAS_L2_SIZE, ...inherited } = process.env;
const env = {
  ...inherited,
  OMP_NUM_THREADS: "1",
  OPENBLAS_NUM_THREADS: "1",
  MKL_NUM_THREADS: "1",
  PYTHONDONTWRITEBYTECODE: "1",
};

const PROBES = {
  "Python with scikit-learn, scipy, pandas and cvxpy": [PYTHON, "-c", "import sklearn, scipy, pandas, cvxpy"],
  "R with survey": ["Rscript", "-e", "library(survey)"],
  fastText: ["which", "fasttext"],
  wrk: ["which", "wrk"],
};

export const missingPeers = Object.entries(PROBES)
  .filter(([, [command, ...args]]) => spawnSync(command, args).status !== 0)
  .map(([name]) => name as keyof typeof PROBES);

const scratch = mkdtempSync(join(tmpdir(), "maxent-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function scratchFile(name: string, contents: string): string {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

function output(command: string, args: string[]): string {
  return execFileSync(command, args, { env, encoding: "utf8" });
}

export function python(script: string, csv: string, task: object): PeerResult[] {
  if (missingPeers.includes("Python with scikit-learn, scipy, pandas and cvxpy")) return [];
  const file = scratchFile("table.csv", csv);
  return JSON.parse(output(PYTHON, [`bench/peers/${script}.py`, JSON.stringify({ file, ...task })]));
}

export function rSurvey(csv: string, targets: string, bounds: number[]): PeerResult[] {
  if (missingPeers.includes("R with survey")) return [];
  const files = [scratchFile("table.csv", csv), scratchFile("targets.csv", targets)];
  return JSON.parse(output("Rscript", ["bench/peers/rake.R", ...files, ...bounds.map(String)]));
}

export interface LabelledTexts {
  text: string[];
  label: string[];
}

/** It is handed its own format, lower-cased and shuffled, as it needs for its best accuracy. That is not timed. */
export async function fastText(train: LabelledTexts, test: LabelledTexts): Promise<PeerResult[]> {
  if (missingPeers.includes("fastText")) return [];
  const [input, held] = [train, test].map(({ text, label }, index) => {
    const line = (row: number): string =>
      `__label__${label[row]} ${text[row].toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ")}\n`;
    return scratchFile(`fasttext-${index}.txt`, Array.from(shuffledOrder(text.length, 1), line).join(""));
  });
  const model = join(scratch, "fasttext");
  const settings = "-epoch 25 -lr 1 -wordNgrams 2 -bucket 200000 -thread 1 -verbose 0".split(" ");
  const file = await medianMs(() => output("fasttext", ["supervised", "-input", input, "-output", model, ...settings]));
  const accuracy = Number(/P@1\s+(\S+)/.exec(output("fasttext", ["test", `${model}.bin`, held]))?.[1]);
  return [{ name: "fastText", file, answer: { accuracy } }];
}
