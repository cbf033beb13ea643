import { Host, type HostOptions, type Kept } from "./host.ts";
import type { Task } from "./task.ts";

/** One open loop: its state, once started, and what the loops nested in its current step returned. */
interface Frame {
  state?: { value: unknown };
  returned: unknown[];
}

/** Plain data from which a task goes on. */
export interface Checkpoint {
  /** The task itself, then the open loops from the outermost in. */
  frames: Frame[];
  blocksKept: number;
}

export interface BlockStore {
  /** Must copy or serialise the block before it returns. */
  put(key: string, block: unknown): Task<void>;
  get(key: string): Task<unknown>;
  foresee?(key: string): void;
}

export interface ResumableOptions extends HostOptions {
  store: BlockStore;
  from?: Checkpoint;
  /** Asked between the steps of every loop. */
  shouldStop: () => boolean;
}

/** Thrown through a task to stop it. Save the checkpoint first, and only then delete the dropped blocks. */
export class Stopped extends Error {
  readonly checkpoint: Checkpoint;
  readonly droppedKeys: string[];

  constructor(checkpoint: Checkpoint, droppedKeys: string[]) {
    super("The task stopped at a checkpoint.");
    this.checkpoint = checkpoint;
    this.droppedKeys = droppedKeys;
  }
}

/**
 * Runs one stretch of a task. Blocks are never overwritten with other content and their keys count up, so a stretch
 * that runs twice from one checkpoint writes the same blocks and reaches the same end.
 */
export class ResumableHost extends Host {
  private readonly options: ResumableOptions;
  private readonly frames: Frame[];
  /** For each loop that this run has entered, how many of its nested loops it has passed. */
  private readonly passed: number[] = [0];
  private readonly droppedKeys: string[] = [];
  private blocksKept: number;

  constructor(options: ResumableOptions) {
    super(options);
    this.options = options;
    this.frames = options.from?.frames ?? [{ returned: [] }];
    this.blocksKept = options.from?.blocksKept ?? 0;
  }

  override *iterate<State>(start: () => Task<State>, advance: (state: State) => Task<boolean>): Task<State> {
    const depth = this.passed.length;
    const outer = this.frames[depth - 1];
    const position = this.passed[depth - 1]++;
    if (position < outer.returned.length) return outer.returned[position] as State;

    this.frames[depth] ??= { returned: [] };
    const frame = this.frames[depth];
    const beginStep = (): void => {
      frame.returned = [];
      this.passed[depth] = 0;
    };
    this.passed.push(0);
    if (!frame.state) {
      frame.state = { value: yield* start() };
      beginStep();
    }
    const state = frame.state.value as State;
    while (!(yield* advance(state))) {
      beginStep();
      if (this.options.shouldStop()) {
        throw new Stopped({ frames: this.frames, blocksKept: this.blocksKept }, this.droppedKeys);
      }
    }
    this.passed.pop();
    this.frames.pop();
    outer.returned.push(state);
    return state;
  }

  override *keep<Block>(block: Block): Task<Kept<Block>> {
    const key = String(this.blocksKept++);
    yield* this.options.store.put(key, block);
    return { key };
  }

  override *load<Block>(kept: Kept<Block>): Task<Block> {
    return "key" in kept ? ((yield* this.options.store.get(kept.key)) as Block) : kept.block;
  }

  override foresee(kept: Kept<unknown>): void {
    if ("key" in kept) this.options.store.foresee?.(kept.key);
  }

  override drop(kept: Kept<unknown>): void {
    if ("key" in kept) this.droppedKeys.push(kept.key);
  }

  override get holdsBlocks(): boolean {
    return false;
  }
}
