// One step of a job: a stretch of its task, from the checkpoint that its record names to the next.
//
// A step may run twice, even at once. Both attempts write the same blocks, each writes a checkpoint of its own, and
// the first to swap the record wins. Only then is anything deleted that the old checkpoint needs.
import type { JobProgress } from "../../sdk/contracts/jobs.ts";
import { wait } from "../../sdk/run.ts";
import { Refusal } from "../../shared/refusal.ts";
import { type Checkpoint, Stopped } from "../../shared/work/resumable-host.ts";
import type { Task } from "../../shared/work/task.ts";
import { Lease } from "../admission/lease.ts";
import type { Env } from "../env.ts";
import { toJson } from "../http/json-out.ts";
import { problemFrom } from "../http/problem.ts";
import { deleteKeys } from "../storage/prefix.ts";
import { R2Blocks } from "./block-store.ts";
import { JobHost } from "./job-host.ts";
import { Meter } from "./meter.ts";
import { readData, writeData } from "./plain-data.ts";
import { writeProgress } from "./progress.ts";
import { changeJob, cleanUp, isRunBy, type JobRecord, present, readJob, resultKey, scratchKey } from "./record.ts";
import { type PackedRequest, unpackRequest } from "./request.ts";
import { type Settings, settingsOf } from "./settings.ts";
import { type Finished, jobTask } from "./task.ts";

interface StepResult {
  /** Whether this instance has more to do. */
  goesOn: boolean;
  subrequests: number;
}

/** The last checkpoint that this instance wrote, which spares the next step from reading a second copy. */
export type Carried = Map<string, Checkpoint>;

/** Few enough that the failed attempts of a step do not use up the instance's subrequests. */
export const STEP_SUBREQUESTS = 500;
const WORK_PER_MOVED_BYTE = 3;

export async function runStep(
  env: Env,
  id: string,
  instance: string,
  carried: Carried = new Map(),
): Promise<StepResult> {
  const meter = new Meter(env.STORE);
  let job = await readJob(meter.bucket, id);
  if (isRunBy(job, instance)) job = await new Attempt(job, meter, settingsOf(env), carried).run();
  await cleanUp(meter.bucket, id, job);
  return { goesOn: isRunBy(job, instance), subrequests: meter.subrequests };
}

class Attempt {
  private readonly job: JobRecord;
  private readonly meter: Meter;
  private readonly bucket: R2Bucket;
  private readonly settings: Settings;
  private readonly carried: Carried;
  private readonly blocks: R2Blocks;
  private readonly lease = new Lease();

  constructor(job: JobRecord, meter: Meter, settings: Settings, carried: Carried) {
    this.job = job;
    this.meter = meter;
    this.bucket = meter.bucket;
    this.settings = settings;
    this.carried = carried;
    this.blocks = new R2Blocks(meter.bucket, job.id);
  }

  /** Returns the record as it is afterwards. */
  async run(): Promise<JobRecord | undefined> {
    try {
      return await this.lease.run(this.stretch(), { breathe: () => scheduler.wait(0) });
    } catch (error) {
      // No write may land after the clean-up.
      await this.blocks.flush().catch(() => {});
      const now = await readJob(this.bucket, this.job.id);
      if (this.isUnchanged(now)) throw error;
      return now;
    } finally {
      this.lease.end();
    }
  }

  private *stretch(): Task<JobRecord | undefined> {
    const { job, bucket, blocks, lease, settings } = this;
    // A pause, so that a run of short steps also lets requests in.
    yield;
    if (job.status === "queued") yield* wait(this.checkIn(job.progress));
    const host: JobHost = new JobHost({
      store: blocks,
      from: yield* this.lastCheckpoint(),
      shouldStop: () =>
        host.work + WORK_PER_MOVED_BYTE * blocks.moved >= settings.stepWork ||
        this.meter.subrequests >= STEP_SUBREQUESTS,
      lease,
      progress: job.progress,
      checkIn: (progress) => this.checkIn(progress),
    });
    try {
      const request = yield* unpackRequest((yield* this.load("request")) as PackedRequest, host);
      const place = { job, bucket, host, partBytes: settings.partBytes, confirm: () => this.confirm() };
      return yield* wait(this.finish(yield* jobTask(request, place), host.progress));
    } catch (error) {
      if (error instanceof Stopped) return yield* this.pause(error, host.progress);
      if (!(error instanceof Refusal)) throw error;
      return yield* wait(this.commit({ status: "failed", error: problemFrom(error), progress: host.progress }));
    }
  }

  private *lastCheckpoint(): Task<Checkpoint | undefined> {
    const { checkpoint } = this.job;
    if (checkpoint === undefined) return undefined;
    const atHand = this.carried.get(checkpoint);
    // The task changes it in place, so it serves one attempt only.
    this.carried.clear();
    return atHand ?? ((yield* this.load(checkpoint)) as Checkpoint);
  }

  private *load(name: string): Task<unknown> {
    const object = present(yield* wait(this.bucket.get(scratchKey(this.job.id, name))));
    yield* this.lease.hold(object.size);
    return yield* wait(readData(object));
  }

  private *pause({ checkpoint, droppedKeys }: Stopped, progress: JobProgress): Task<JobRecord | undefined> {
    const key = `checkpoint-${crypto.randomUUID()}`;
    yield* wait(writeData(this.bucket, scratchKey(this.job.id, key), checkpoint));
    const now = yield* wait(this.commit({ status: "running", checkpoint: key, progress }));
    const won = now?.checkpoint === key;
    if (won) this.carried.set(key, checkpoint);
    const unneeded = won ? droppedKeys.concat(this.job.checkpoint ?? []) : [key];
    const keys = unneeded.map((name) => scratchKey(this.job.id, name));
    yield* wait(deleteKeys(this.bucket, keys));
    return now;
  }

  private async finish({ answer, output }: Finished, last: JobProgress): Promise<JobRecord | undefined> {
    const json = toJson(answer);
    await this.bucket.put(resultKey(this.job.id, "answer"), new Blob(typeof json === "string" ? [json] : [...json]));
    return this.commit({ status: "done", output, progress: { ...last, phase: "finishing", fraction: 1 } });
  }

  private async commit(changes: Partial<JobRecord>): Promise<JobRecord | undefined> {
    await this.blocks.flush();
    const { steps, reads, writes } = this.job.usage;
    const usage = { steps: steps + 1, reads: reads + this.meter.reads, writes: writes + this.meter.writes };
    return changeJob(this.bucket, this.job.id, (now) => this.isUnchanged(now) && { ...changes, usage });
  }

  private async checkIn(progress: JobProgress): Promise<void> {
    await this.confirm();
    await writeProgress(this.bucket, this.job, progress);
  }

  private async confirm(): Promise<void> {
    if (!this.isUnchanged(await readJob(this.bucket, this.job.id))) throw new Error("The job has moved on.");
  }

  private isUnchanged(now: JobRecord | undefined): boolean {
    return isRunBy(now, this.job.instance) && now.checkpoint === this.job.checkpoint;
  }
}
