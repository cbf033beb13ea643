/** How many reads ahead it asks. Two also suits a pass that takes turns between two series of blocks. */
const LOOK_AHEAD = 2;
/** A Worker may have six connections open, and the block in hand and a write need theirs. */
const MOST_OPEN = 4;

/**
 * Hides the wait for R2's first byte, where keys are foreseen or evenly spaced. A body takes no memory until it is read.
 */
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
    if (key > second && key - second === second - first) this.openEarly(key + (key - second));
    return object;
  }

  openEarly(key: number): void {
    if (this.opened.has(key)) return;
    this.forget(this.opened.size + 1 - MOST_OPEN);
    // A guess that fails is no failure: the block is asked for again when it is needed.
    this.opened.set(
      key,
      this.open(key).catch(() => null),
    );
  }

  /** Closes the oldest guesses. */
  forget(count = this.opened.size): void {
    for (const [key, guess] of [...this.opened].slice(0, Math.max(0, count))) {
      this.opened.delete(key);
      guess.then((object) => object?.body.cancel()).catch(() => {});
    }
  }
}
