// The isolate's memory, shared by the requests and job steps in flight. Only plain data is shared between them: a
// promise that one request resolves for another may never wake it.
import { LIMITS, MB } from "../../sdk/contracts/limits.ts";

export interface Holding {
  /** Lower is older, and goes first. */
  readonly ticket: number;
  bytes: number;
  /** What it is waiting to hold in all, or 0. */
  wanted: number;
  /** Since when others have seen no sign of life. The holder clears it, as its own clock may stand still. */
  quietSince?: number;
}

export type Verdict = "granted" | "wait" | "give way";

/** Room for the largest one request. With the model cache and the worker itself, the isolate stays under 96 MB. */
export const CAPACITY = LIMITS.key.memory;
/** A holding up to this size never queues behind a larger one. */
export const SMALL = MB / 2;
/** Room that only small holdings may use. */
const RESERVE = 4 * MB;
/** The platform can end a request without running its `finally`. No live holder waits this long for anything. */
const ABANDONED_AFTER_MS = 20_000;

export class Pool {
  private readonly holdings = new Set<Holding>();

  /** Asks that `holding` may grow to `bytes`. One that is told to wait asks again. */
  request(holding: Holding, bytes: number, now: number): Verdict {
    this.renew(holding);
    this.dropAbandoned(now);
    holding.wanted = bytes;
    const others = [...this.holdings].filter((other) => other !== holding);
    const queue = others.filter((other) => other.wanted > SMALL);
    const ahead = queue.filter((other) => other.ticket < holding.ticket);
    // One that holds a lot goes on if it can, since those ahead are waiting for it to end.
    const hasTurn = bytes <= SMALL || holding.bytes > SMALL || ahead.length === 0;
    if (hasTurn && fits(others, bytes)) {
      holding.bytes = bytes;
      holding.wanted = 0;
      return "granted";
    }
    return this.blocksOldest(holding, queue) ? "give way" : "wait";
  }

  /** A sign of life. It also brings back a holding that was wrongly taken for abandoned. */
  renew(holding: Holding): void {
    holding.quietSince = undefined;
    this.holdings.add(holding);
  }

  leave(holding: Holding): void {
    this.holdings.delete(holding);
  }

  get hasQueue(): boolean {
    return [...this.holdings].some(({ wanted }) => wanted > 0);
  }

  /** Waiters free nothing. Where those up to this one hold what the oldest needs, waiting would be a deadlock. */
  private blocksOldest(holding: Holding, queue: Holding[]): boolean {
    const [oldest, ...between] = queue
      .filter(({ ticket }) => ticket < holding.ticket)
      .sort((a, b) => a.ticket - b.ticket);
    return oldest !== undefined && holding.bytes > 0 && !fits([...between, holding], oldest.wanted);
  }

  private dropAbandoned(now: number): void {
    for (const holding of this.holdings) {
      holding.quietSince ??= now;
      if (now - holding.quietSince > ABANDONED_AFTER_MS) this.holdings.delete(holding);
    }
  }
}

function fits(others: Holding[], bytes: number): boolean {
  let all = bytes;
  let large = bytes > SMALL ? bytes : 0;
  for (const other of others) {
    all += other.bytes;
    if (other.bytes > SMALL) large += other.bytes;
  }
  return large <= CAPACITY && all <= CAPACITY + RESERVE;
}
