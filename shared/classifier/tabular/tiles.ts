// Holds blocks of rows where the kernels can reach it, in tiles small enough to stay in the cache.
import { addProducts, type Lines } from "../../kernels/dense.ts";
import { scoresToResiduals } from "../../kernels/logistic.ts";
import { Picker } from "../../kernels/picker.ts";
import type { Workspace } from "../../kernels/workspace.ts";
import type { Host, Kept } from "../../work/host.ts";
import type { Task } from "../../work/task.ts";
import type { Block } from "../learner.ts";
import { type Design, rowWork } from "./design.ts";
import { fillTile, newTile, setWeights, type Tile } from "./tile.ts";

/** Room for one block, and the block that is in it. */
interface Slot {
  room: Tile[];
  tiles: Tile[];
  block: Block;
  fold?: number;
}

/** The values that should fit the first cache, and the second. */
const TILE = { scores: 4000, numbers: 50_000, mostRows: 248 };
/** Rows that `gather` takes at once. */
export const BATCH = 64;

/** An odd number of cache lines, so that a tile's lines do not compete for the same places in the cache. */
function tileStride({ classCount, dense }: Design, capacity: number): number {
  const rows = Math.min(TILE.mostRows, capacity, TILE.scores / classCount, TILE.numbers / dense);
  return 8 * (Math.ceil(rows / 8) | 1);
}

export function tilesBytes(design: Design, capacity: number, slots: number): number {
  const stride = tileStride(design, capacity);
  const perRow = 20 + 8 * design.dense + 4 * design.categories;
  const scratch =
    stride * (design.classCount + 4) + 2 * (design.variables + design.classCount) + BATCH * (design.dense + 2);
  return slots * (capacity + stride) * perRow + 8 * scratch;
}

export class Tiles {
  readonly design: Design;
  readonly space: Workspace;
  readonly stride: number;
  /** The most rows that a block has. */
  readonly capacity: number;
  /** One line for each class, for the tile in hand: its scores, and then its residuals. */
  readonly scores: Lines;
  /** See `findVariances`. */
  readonly variances: Float64Array;
  /** Room for a figure of each row. */
  readonly sizes: Float64Array;
  /** For sampling among the rows, and among the classes. */
  readonly pickers: { rows: Picker; classes: Picker };
  /** The point at which rows are scored. */
  readonly point: Float64Array;
  /** Where `addSums` adds up. */
  readonly sums: Float64Array;
  /** What `gather` reads, and what it writes. */
  readonly batch: { addresses: Uint32Array; factors: Float64Array; panel: Float64Array };
  /** The lines of `scores` that have a vector. */
  private readonly fitted: Lines;
  private readonly mostSlots: number;
  private readonly slots = new Map<Kept<Block>, Slot>();

  /** It holds up to `slots` blocks. With more, they take turns. */
  constructor(space: Workspace, design: Design, capacity: number, slots: number) {
    const { classCount, vectors, dense, variables } = design;
    const stride = tileStride(design, capacity);
    this.design = design;
    this.space = space;
    this.stride = stride;
    this.capacity = capacity;
    this.mostSlots = slots;
    this.scores = { values: space.f64(classCount * stride), lines: classCount, stride };
    this.fitted = { values: this.scores.values.subarray((classCount - vectors) * stride), lines: vectors, stride };
    this.variances = space.f64(stride);
    this.sizes = space.f64(stride);
    this.pickers = { rows: new Picker(space, stride), classes: new Picker(space, classCount) };
    this.point = space.f64(variables);
    this.sums = space.f64(variables);
    this.batch = {
      addresses: space.array(Uint32Array, BATCH),
      factors: space.f64(BATCH),
      panel: space.f64(dense * BATCH),
    };
  }

  /** Visits each tile of a block, with the rows of `fold` given no weight. */
  *visit(kept: Kept<Block>, fold: number, host: Host, visitor: (tile: Tile, block: Block) => void): Task<void> {
    const slot = this.slots.get(kept) ?? this.load(kept, yield* host.load(kept));
    const { block, tiles } = slot;
    if (slot.fold !== fold) for (const tile of tiles) setWeights(tile, block, fold);
    slot.fold = fold;
    for (const tile of tiles) visitor(tile, block);
    yield* host.spend(block.rows * rowWork(this.design));
  }

  score(tile: Tile): void {
    const { design, space, stride, point, fitted } = this;
    const { kernels } = space;
    const { vectors, width, dense } = design;
    kernels.combine(fitted.values.byteOffset, vectors, point.byteOffset, width, tile.address, dense, stride, tile.rows);
    // The kernels work in pairs, and what lies past the last row is left over from other work.
    for (let v = 0; v < vectors && tile.rows & 1; v++) fitted.values[v * stride + tile.rows] = 0;
    for (let v = 0; v < vectors && design.categories > 0; v++) {
      const line = fitted.values.byteOffset + 8 * v * stride;
      const weights = point.byteOffset + 8 * v * width;
      for (let c = 0; c < design.categories; c++) {
        kernels.addLookups(line, weights + 8, tile.levels.byteOffset + 4 * c * stride, tile.rows);
      }
    }
  }

  /** Turns the scores into residuals, and returns the tile's loss. */
  residuals({ labels, weights, rows }: Tile): number {
    return scoresToResiduals(this.space, this.scores, labels, weights, rows + (rows & 1));
  }

  /** From the residuals, puts each row's weight * p (1 - p) for one vector in `variances`, and returns their sum. */
  findVariances({ weights, rows }: Tile, v: number): number {
    const line = this.fitted.values.byteOffset + 8 * v * this.stride;
    return this.space.kernels.residualsToVariances(this.variances.byteOffset, line, weights.byteOffset, rows);
  }

  /** Adds to `sums` each feature times the lines of `scores`. With residuals there, that is the gradient. */
  addSums(tile: Tile): void {
    const { design, space, stride, sums, fitted } = this;
    addProducts(space, { values: sums, lines: design.vectors, stride: design.width }, fitted, tile.dense, tile.rows);
    for (let v = 0; v < design.vectors && design.categories > 0; v++) {
      const line = fitted.values.byteOffset + 8 * v * stride;
      const table = sums.byteOffset + 8 * (v * design.width + 1);
      space.kernels.addToLevels(table, tile.levels.byteOffset, design.categories, stride, line, tile.rows);
    }
  }

  /** Fills the batch's panel with the first `lines` dense features of `count` rows, each times its factor. */
  gather(count: number, lines: number): void {
    const { addresses, factors, panel } = this.batch;
    this.space.kernels.gatherRows(
      panel.byteOffset,
      BATCH,
      addresses.byteOffset,
      factors.byteOffset,
      count,
      lines,
      this.stride,
    );
  }

  private load(kept: Kept<Block>, block: Block): Slot {
    let room: Tile[] = [];
    if (this.slots.size === this.mostSlots) {
      const [[oldest, slot]] = this.slots;
      this.slots.delete(oldest);
      room = slot.room;
    }
    while (room.length * this.stride < block.rows)
      room.push(newTile(this.space, this.design, room.length, this.stride));
    const slot = { room, block, tiles: room.slice(0, Math.ceil(block.rows / this.stride)) };
    for (const tile of slot.tiles) fillTile(tile, block);
    this.slots.set(kept, slot);
    return slot;
  }
}
