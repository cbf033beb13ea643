import { JobsMethods } from "../generated/methods.ts";
import type * as Api from "../generated/types.ts";
import { errorOf } from "./errors.ts";
import { sleep } from "./retry.ts";
import type { CallOptions } from "./transport.ts";

type Result = NonNullable<Api.Job["result"]>;

/** A job whose kind of result is known. */
export type JobOf<Answer extends Result> = Omit<Api.Job, "result"> & { result?: Answer };

export type DoneJob<Answer extends Result = Result> = JobOf<Answer> & { status: "done"; result: Answer };

export interface WaitOptions extends CallOptions {
  /** Called whenever the job's progress has changed. */
  onProgress?: (progress: Api.JobProgress) => void;
}

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 2000;
const PAUSE_GROWTH = 1.3;

export class Jobs extends JobsMethods {
  /** Starts to train on a stored dataset. Needs the key. */
  override create(request: { train: Api.TrainJob }, options?: CallOptions): Promise<JobOf<Api.TrainAnswer>>;
  /** Starts to reweight a stored dataset. Needs the key. */
  override create(request: { reweight: Api.ReweightJob }, options?: CallOptions): Promise<JobOf<Api.ReweightSummary>>;
  override create(request: Api.JobRequest, options?: CallOptions): Promise<Api.Job>;
  override create(request: Api.JobRequest, options?: CallOptions): Promise<Api.Job> {
    return super.create(request, options);
  }

  /**
   * Waits until a job is done. One that failed throws the error that a request would, and one that was cancelled
   * throws with the code "cancelled". `signal` ends the wait, and leaves the job running.
   */
  async wait<Answer extends Result = Result>(
    job: string | JobOf<Answer>,
    { onProgress, ...options }: WaitOptions = {},
  ): Promise<DoneJob<Answer>> {
    const id = typeof job === "string" ? job : job.id;
    let reported = "";
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(PAUSE_GROWTH * pause, LONGEST_PAUSE_MS)) {
      const state = await this.get(id, options);
      const progress = JSON.stringify(state.progress);
      if (progress !== reported) onProgress?.(state.progress);
      reported = progress;
      if (state.status === "done") return state as DoneJob<Answer>;
      if (state.error) throw errorOf(state.error);
      if (state.status === "cancelled") throw errorOf({ code: "cancelled", detail: `The job ${id} was cancelled.` });
      await sleep(pause, options.signal);
    }
  }
}
