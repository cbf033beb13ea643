/** How many reads ahead it asks. Two also suits a pass that takes turns between two series of blocks. */
const LOOK_AHEAD = 2;

/** Hides the wait for R2's first byte in a pass over evenly spaced keys. A body takes no memory until it is read. */
export class ReadAhead {
  private readonly open: (key: number) => Promise<R2ObjectBody | null>;
  private readonly asked: number[] = [];
  private readonly opened = new Map<number, Promise<R2ObjectBody | null>>();

  constructor(open: ReadAhead["open"]) {
    this.open = open;
  }

  async get(key: number): Promise<R2ObjectBody | null> {
    const early = this.opened.get(key);
    this.opened.delete(key);
    const object = early ? early.then((found) => found ?? this.open(key)) : this.open(key);
    this.asked.push(key);
    const [first, second] = [2, 1].map((back) => this.asked.at(-1 - back * LOOK_AHEAD) ?? NaN);
    const next = key + (key - second);
    if (key > second && key - second === second - first && !this.opened.has(next)) {
      // A guess that fails is no failure: the block is asked for again when it is needed.
      const guess = this.open(next).catch(() => null);
      this.opened.set(next, guess);
    }
    this.forget(this.opened.size - LOOK_AHEAD);
    return object;
  }

  /** Closes the oldest guesses, since a Worker may have only six connections open. */
  forget(count = this.opened.size): void {
    for (const [key, guess] of [...this.opened].slice(0, Math.max(0, count))) {
      this.opened.delete(key);
      guess.then((object) => object?.body.cancel()).catch(() => {});
    }
  }
}
