import type { Workspace } from "./workspace.ts";

/** Systematic sampling: chances add up, and the item that takes their sum past a whole number stands for them all. */
export class Picker {
  readonly picks: Int32Array;
  /** What was owed before each pick, and after them, what is owed at the end. */
  readonly owed: Float64Array;
  private readonly space: Workspace;
  private readonly picksAt: number;
  private readonly owedAt: number;

  constructor(space: Workspace, mostItems: number) {
    this.space = space;
    this.picks = space.array(Int32Array, mostItems);
    this.owed = space.f64(mostItems + 1);
    this.picksAt = this.picks.byteOffset;
    this.owedAt = this.owed.byteOffset;
  }

  /** An item's chance is `rate` times its size. The sizes lie `stride` apart from that address. Returns the count. */
  pick(sizes: number, stride: number, items: number, rate: number, owed: number): number {
    return this.space.kernels.pickSystematically(this.picksAt, this.owedAt, sizes, stride, items, rate, owed);
  }
}
