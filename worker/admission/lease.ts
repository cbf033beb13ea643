import { type RunOptions, run, wait } from "../../sdk/run.ts";
import { DONE, type Task } from "../../shared/work/task.ts";
import { busy } from "../http/problem.ts";
import { type Holding, Pool, SMALL } from "./pool.ts";

const POLL_MS = 10;
const LONGEST_WAIT_MS = 10_000;

/** A request needs a turn of the event loop for each read and write, and should not wait a stretch of work for each. */
const TURNS_IN_A_PAUSE = 4;

/** Lets other requests in. */
export async function giveTurns(): Promise<void> {
  for (let turn = 0; turn < TURNS_IN_A_PAUSE; turn++) await scheduler.wait(0);
}

const pool = new Pool();
let ticketsIssued = 0;

/**
 * The share of the isolate's memory that one request or job step holds. It only grows until `settle` or `end`, because
 * what a task lets go of stays in the isolate until it is collected.
 */
export class Lease {
  private readonly holding: Holding = { ticket: ticketsIssued++, bytes: 0, wanted: 0 };
  /** A small task that runs to its end without a pause meets no other, and never enters the pool. */
  private needed = 0;
  private waitedMs = 0;

  /** Holds `bytes` in all. It waits briefly for room, then throws the problem "busy". */
  hold(bytes: number): Task<void> {
    this.needed = Math.max(this.needed, bytes);
    return this.needed > SMALL ? this.enter() : DONE;
  }

  /** Gives back all but `bytes`. */
  settle(bytes: number): void {
    this.needed = Math.min(this.needed, bytes);
    this.holding.bytes = Math.min(this.holding.bytes, bytes);
  }

  end(): void {
    pool.leave(this.holding);
  }

  get keepsOthersWaiting(): boolean {
    return this.holding.bytes > SMALL && pool.hasQueue;
  }

  /** Runs a task, with a sign of life at each of its pauses. */
  run<Result>(task: Task<Result>, options: RunOptions = { breathe: giveTurns }): Promise<Result> {
    return run(this.attend(task), options);
  }

  private *attend<Result>(task: Task<Result>): Task<Result> {
    let step = task.next();
    while (!step.done) {
      let value: unknown;
      try {
        if (this.holding.bytes > 0) pool.renew(this.holding);
        if (step.value === undefined) yield* this.enter();
        value = yield step.value;
      } catch (error) {
        step = task.throw(error);
        continue;
      }
      step = task.next(value);
    }
    return step.value;
  }

  private *enter(): Task<void> {
    while (this.holding.bytes < this.needed) {
      const verdict = pool.request(this.holding, this.needed, Date.now());
      if (verdict === "granted") return;
      if (verdict === "give way" || this.waitedMs >= LONGEST_WAIT_MS) {
        throw busy("Other large requests hold the memory that this one needs.");
      }
      const before = Date.now();
      yield* wait(scheduler.wait(POLL_MS));
      this.waitedMs += Math.max(POLL_MS, Date.now() - before);
    }
  }
}
