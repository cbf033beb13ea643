import type { JobProgress } from "../../sdk/contracts/jobs.ts";
import { LIMITS, MB, type ServerLimits } from "../../sdk/contracts/limits.ts";
import { wait } from "../../sdk/run.ts";
import type { Progress } from "../../shared/work/host.ts";
import { ResumableHost, type ResumableOptions } from "../../shared/work/resumable-host.ts";
import type { Task } from "../../shared/work/task.ts";
import type { Lease } from "../admission/lease.ts";

export interface JobHostOptions extends Pick<ResumableOptions, "store" | "from" | "shouldStop"> {
  lease: Lease;
  progress: JobProgress;
  /** Publishes the progress, and throws where the job is no longer this step's to work on. */
  checkIn: (progress: JobProgress) => Promise<void>;
}

/** R2 takes about one write a second to one object. */
const CHECK_IN_MS = 1500;
/** Blocks on their way to and from R2, which the task does not claim. The isolate has room to spare for one job's. */
const BLOCKS_IN_TRANSIT = 16 * MB;

/** A step's host: it shares the isolate's memory with requests, and stays in touch with the job's record. */
export class JobHost extends ResumableHost {
  progress: JobProgress;
  declare readonly limits: ServerLimits;
  readonly lease: Lease;
  private readonly checkIn: JobHostOptions["checkIn"];
  private lastCheckIn = Date.now();

  constructor({ lease, progress, checkIn, ...options }: JobHostOptions) {
    super({ ...options, limits: LIMITS.job });
    this.lease = lease;
    this.progress = progress;
    this.checkIn = checkIn;
  }

  override *claim(bytes: number, purpose: string): Task<void> {
    yield* super.claim(bytes, purpose);
    yield* this.lease.hold(Math.min(this.memory + BLOCKS_IN_TRANSIT, this.limits.memory));
  }

  override *spend(work: number): Task<void> {
    yield* super.spend(work);
    // In production the clock moves at each read or write of a block.
    if (Date.now() - this.lastCheckIn < CHECK_IN_MS) return;
    yield* wait(this.checkIn(this.progress));
    this.lastCheckIn = Date.now();
  }

  override report({ rows = 0, distance, ...progress }: Progress): void {
    this.progress = {
      ...progress,
      rows: Math.max(rows, this.progress.rows),
      distance: Number.isFinite(distance) ? distance : undefined,
    };
  }
}
