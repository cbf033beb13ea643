import { count } from "../phrases.ts";
import { Refusal } from "../refusal.ts";
import { checkLimit, type Limits, NO_LIMITS } from "./limits.ts";
import { DONE, ready, type Task } from "./task.ts";

export interface Progress {
  phase: "reading" | "preparing" | "tuning" | "fitting" | "explaining" | "finishing";
  /** Rows read so far. */
  rows?: number;
  iteration?: number;
  /** How far the optimiser is from its optimum. It stops when `distance` is at most `tolerance`. */
  distance?: number;
  tolerance?: number;
  /** A guess at the share of this phase that is done, from 0 to 1. */
  fraction?: number;
}

/** A block that the host looks after: held in a request, in storage in a job. The handle itself is plain data. */
export type Kept<Block> = { readonly block: Block } | { readonly key: string };

export interface HostOptions {
  limits?: Limits;
  onProgress?: (progress: Progress) => void;
}

/** About 20 ms: short enough that other requests and a cancellation get their turn. */
const WORK_BETWEEN_PAUSES = 2e7;

/**
 * All that the core asks of the place where it runs. This one holds everything in memory; `ResumableHost` keeps
 * blocks and checkpoints in a store. The same task runs under either.
 */
export class Host {
  readonly limits: Limits;
  /** Bytes claimed and not yet released. */
  memory = 0;
  work = 0;
  private workAtPause = 0;
  private readonly caches: { bytes: number; drop: () => void }[] = [];
  private readonly onProgress: HostOptions["onProgress"];

  constructor({ limits = NO_LIMITS, onProgress }: HostOptions = {}) {
    this.limits = limits;
    this.onProgress = onProgress;
  }

  /** Call before allocating. Refuses what does not fit; a server may also make the task wait for room. */
  claim(bytes: number, purpose: string): Task<void> {
    while (this.memory + bytes > this.limits.memory) {
      const cache = this.caches.pop();
      if (!cache) break;
      cache.drop();
      this.release(cache.bytes);
    }
    checkLimit(this.limits, "memory", this.memory + bytes, `bytes of memory (${purpose})`);
    this.memory += bytes;
    return DONE;
  }

  /** Claims room for what only saves time. It is dropped where a later claim would otherwise be refused. */
  claimCache(bytes: number, drop: () => void): Task<void> {
    const claiming = this.claim(bytes, "a cache");
    this.caches.push({ bytes, drop });
    return claiming;
  }

  release(bytes: number): void {
    this.memory -= bytes;
  }

  /** The task will not read these bytes of its request again, so a host that owns them may free them. */
  doneWith(_bytes: Uint8Array): void {}

  /** Counts work, since clocks stand still in production. Long work calls this every few milliseconds. */
  spend(work: number): Task<void> {
    this.work += work;
    if (this.work > this.limits.work) {
      const limit = `the limit "work" of ${count(this.limits.work)} units`;
      throw new Refusal("not_converged", `No answer was reached within ${limit}. ${this.limits.wayRound}`);
    }
    if (this.work - this.workAtPause < WORK_BETWEEN_PAUSES) return DONE;
    this.workAtPause = this.work;
    return pause();
  }

  report(progress: Progress): void {
    this.onProgress?.(progress);
  }

  /**
   * Calls `advance` on the state until it answers true, and returns the state. Between two calls a job may save the
   * state and stop. It goes on by running the whole task again: a finished loop returns its saved state at once, and
   * an unfinished one skips `start`. So:
   * - the state is plain data (objects, arrays, typed arrays, Maps, Kept handles), and two loops' states share nothing;
   * - what a loop returns is never changed afterwards, and is all that it leaves behind;
   * - `advance` changes its state only after the last loop nested in it has returned;
   * - a loop's outcome is data: an error that leaves a loop ends the task;
   * - code outside loops is cheap, and takes the same path each time.
   */
  *iterate<State>(start: () => Task<State>, advance: (state: State) => Task<boolean>): Task<State> {
    const state = yield* start();
    while (!(yield* advance(state)));
    return state;
  }

  /** Work that a job does once: a loop of no steps, under the same rules. */
  stage<Result>(run: () => Task<Result>): Task<Result> {
    return this.iterate(run, () => ready(true));
  }

  /** A loop that adds each of `parts` parts, in order, into a sum. */
  *fold<Sum>(parts: number, start: () => Sum, add: (sum: Sum, index: number) => Task<void>): Task<Sum> {
    const { sum } = yield* this.iterate(
      () => ready({ sum: start(), next: 0 }),
      (state) => addNext(state, parts, add),
    );
    return sum;
  }

  /** Hands over a block of plain data. To change one: load it, change it, keep it again and drop the old handle. */
  keep<Block>(block: Block): Task<Kept<Block>> {
    return ready({ block });
  }

  load<Block>(kept: Kept<Block>): Task<Block> {
    return ready((kept as { block: Block }).block);
  }

  /** A hint that the block is soon to be loaded, for a pass whose order a host could not guess. */
  foresee(_kept: Kept<unknown>): void {}

  drop(_kept: Kept<unknown>): void {}

  /** Whether kept blocks stay in memory, and so count towards a claim. */
  get holdsBlocks(): boolean {
    return true;
  }
}

function* pause(): Task<void> {
  yield;
}

function* addNext<Sum>(
  state: { sum: Sum; next: number },
  parts: number,
  add: (sum: Sum, index: number) => Task<void>,
): Task<boolean> {
  if (state.next < parts) yield* add(state.sum, state.next);
  // Counted only now, since a loop nested in `add` may stop the task.
  return ++state.next >= parts;
}
