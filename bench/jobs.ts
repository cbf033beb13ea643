// Jobs in workerd, at a size and at a tenth of it. Alone: npx tsx bench/jobs.ts [ROWS] [PATTERN]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { startServer } from "../scripts/start-worker.ts";
import { MB } from "../sdk/contracts/limits.ts";
import { type JobUsage, Maxent } from "../sdk/index.ts";
import { count } from "../shared/phrases.ts";
import { type JobCase, jobCases } from "./cases/jobs.ts";
import { Probe } from "./memory/probe.ts";
import { duration, table } from "./report.ts";

interface Measured {
  bytes: number;
  milliseconds: number;
  usage: JobUsage;
  peakBytes: number;
}

const SAMPLE_EVERY_MS = 100;
const POLL_MS = 100;

export async function jobs(rows = 5_000_000, only = /./): Promise<void> {
  const header = ["Job", "Rows", "CSV", "Time", "Against a tenth", "Steps", "R2 reads", "R2 writes", "Peak memory"];
  const print = table("Jobs", header);
  for (const job of jobCases.filter(({ title }) => only.test(title))) {
    let tenth: Measured | undefined;
    for (const size of [rows / 10, rows].map((size) => Math.round(size * job.share))) {
      const run = await measure(job, size);
      print(
        job.title,
        count(size),
        `${count(run.bytes / MB)} MB`,
        duration(run.milliseconds),
        tenth ? `${(run.milliseconds / tenth.milliseconds).toFixed(1)}×` : "",
        ...[run.usage.steps, run.usage.reads, run.usage.writes].map(count),
        `${count(run.peakBytes / MB)} MB`,
      );
      tenth = run;
    }
  }
}

/** In a new isolate. The job runs twice, since a sample of the memory stops the worker. */
async function measure(job: JobCase, rows: number): Promise<Measured> {
  const persist = mkdtempSync(join(tmpdir(), "maxent-jobs-"));
  const server = await startServer({ persist, inspectorPort: 0 });
  try {
    const client = new Maxent({ baseUrl: server.directUrl, apiKey: server.key });
    const { bytes } = await client.datasets.upload("bench", job.data(rows));
    const run = async (): Promise<string> => {
      const { id } = await client.jobs.create(job.request("bench"));
      // Not `wait`, whose pauses grow to seconds.
      while (["queued", "running"].includes((await client.jobs.get(id)).status)) await sleep(POLL_MS);
      return id;
    };
    const start = performance.now();
    const id = await run();
    const milliseconds = performance.now() - start;
    const done = await client.jobs.wait(id);
    const probe = await Probe.open(server);
    const { result: again, peak } = await probe.peakDuring(run, SAMPLE_EVERY_MS).finally(() => probe.close());
    await client.jobs.wait(again);
    await job.check(client, done, rows);
    return { bytes, milliseconds, usage: done.usage, peakBytes: peak.total };
  } finally {
    await server.stop();
    rmSync(persist, { recursive: true, force: true });
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [rows, pattern] = process.argv.slice(2);
  await jobs(rows ? Number(rows) : undefined, pattern ? new RegExp(pattern) : undefined);
}
