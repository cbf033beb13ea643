// The jobs that are timed, each with a check of its answer that does not rely on the job's own report.
import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import type { DoneJob, JobRequest, Maxent, TrainAnswer } from "../../sdk/index.ts";
import { census, SLOPES } from "../data/census.ts";
import { toCsv } from "../data/tables.ts";
import { labelledTexts } from "../data/texts.ts";

export interface JobCase {
  title: string;
  /** Its rows, as a share of those asked for. */
  share: number;
  data(rows: number): ReadableStream<Uint8Array> | string;
  request(dataset: string): JobRequest;
  check(client: Maxent, job: DoneJob, rows: number): Promise<void>;
}

/** A slope's standard error, in deviations of its column, is about 3 / sqrt(rows). This allows five of them. */
const SLOPE_ERROR = 15;
const TARGET_ERROR = 1e-7;
const TOPICS = 20;
const WORDS_PER_TEXT = 10;
/** Guessing scores 0.05. Some texts hold no word of their topic, so nothing scores near 1. */
const LEAST_ACCURACY = 0.8;

const SHARES = { v0: 0.3, v1: 0.25, v2: 0.2, v3: 0.15, v4: 0.1 };
const MEANS = [0.2, 0.1, 0.5];

const trainOnTable: JobCase = {
  title: 'train, 15 columns, "auto"',
  share: 1,
  data: census,
  request: (dataset) => ({ train: { dataset, label: "label", name: dataset } }),
  async check(_, { result }, rows): Promise<void> {
    const { report } = result as TrainAnswer;
    const yes = report.classes.indexOf("yes");
    assert.equal(report.rows, rows);
    for (const [j, slope] of SLOPES.entries()) {
      const values = report.coefficients.find(({ column }) => column === `x${j}`)?.values ?? [];
      const miss = Math.abs(values[yes] - values[1 - yes] - slope) * (j + 1);
      assert(miss < SLOPE_ERROR / Math.sqrt(rows), `The slope of x${j} is off by ${miss}.`);
    }
  },
};

const reweight: JobCase = {
  title: "reweight, 15 columns, 2 margins and 3 means",
  share: 1,
  data: census,
  request: (dataset) => ({
    reweight: {
      dataset,
      constraints: [
        { shares: "c1", equals: SHARES },
        { shares: "label", equals: { yes: 0.5, no: 0.5 } },
        ...MEANS.map((equals, j) => ({ mean: `x${j}`, equals })),
      ],
    },
  }),
  async check(client, { id }, rows): Promise<void> {
    const targets = { ...SHARES, yes: 0.5, ...Object.fromEntries(MEANS.map((mean, j) => [`x${j}`, mean])), all: 1 };
    const sums: Record<string, number> = {};
    const add = (name: string, amount: number): void => {
      sums[name] = (sums[name] ?? 0) + amount;
    };
    const { body } = await client.jobs.output(id);
    let lines = 0;
    for await (const line of createInterface({ input: Readable.fromWeb(body as never) })) {
      if (lines++ === 0) continue;
      const cells = line.split(",");
      const share = Number(cells[15]) / rows;
      for (const name of ["all", cells[10], cells[14]]) add(name, share);
      for (const j of MEANS.keys()) add(`x${j}`, share * Number(cells[j]));
    }
    assert.equal(lines, rows + 1);
    for (const [name, target] of Object.entries(targets)) {
      assert(Math.abs(sums[name] - target) < TARGET_ERROR, `${name} comes to ${sums[name]}, and not ${target}.`);
    }
  },
};

const trainOnText: JobCase = {
  title: `train, short texts in ${TOPICS} classes, "auto"`,
  share: 0.1,
  data: (rows) => toCsv(labelledTexts(rows, TOPICS, WORDS_PER_TEXT, 1)),
  request: (dataset) => ({ train: { dataset, label: "label", name: dataset } }),
  async check(client, { result }): Promise<void> {
    const data = labelledTexts(5000, TOPICS, WORDS_PER_TEXT, 2);
    const { accuracy } = await client.evaluate({ model: (result as TrainAnswer).model, data });
    assert(accuracy >= LEAST_ACCURACY, `The accuracy on new texts is ${accuracy}.`);
  },
};

export const jobCases = [trainOnTable, reweight, trainOnText];
