// Adds up terms factor * x xᵀ, cell by cell. The numbers' part waits until a batch makes one product of matrices.
import { addProducts, type Lines } from "../../kernels/dense.ts";
import type { Workspace } from "../../kernels/workspace.ts";
import { cellCount, type Structure, triangle } from "./structure.ts";
import type { Tile } from "./tile.ts";
import { BATCH, type Tiles } from "./tiles.ts";

const NO_CELL = -1;

export class Terms {
  private readonly space: Workspace;
  private readonly tiles: Tiles;
  private readonly structure: Structure;
  /** For each cell, how many terms wait, and for each of those, where its row is and its factor. */
  private readonly waiting: Int32Array;
  private readonly addresses: Uint32Array;
  private readonly factors: Float64Array;
  private readonly panel: Lines;
  /** Batches of one cell add up here, until another cell has its turn. */
  private readonly products: Lines;
  private productsCell = NO_CELL;
  /** Of the term in hand: its levels' places, and its dense features times its factor. */
  private readonly placesOfRow: Int32Array;
  private readonly scaledRow: Float64Array;

  constructor(space: Workspace, tiles: Tiles, structure: Structure) {
    const { dense, coupled } = structure;
    const cells = cellCount(tiles.design, coupled);
    this.space = space;
    this.tiles = tiles;
    this.structure = structure;
    this.waiting = new Int32Array(cells);
    this.addresses = new Uint32Array(cells * BATCH);
    this.factors = new Float64Array(cells * BATCH);
    this.panel = { values: space.f64(dense * BATCH), lines: dense, stride: BATCH };
    this.products = { values: space.f64(dense * dense), lines: dense, stride: dense };
    this.placesOfRow = new Int32Array(tiles.design.categories);
    this.scaledRow = new Float64Array(dense);
  }

  add(sums: Float64Array, cell: number, tile: Tile, i: number, factor: number): void {
    const { head, dense } = this.structure;
    if (head.length > dense) this.addLevels(sums, cell * triangle(head.length), tile, i, factor);
    const at = cell * BATCH + this.waiting[cell]++;
    this.addresses[at] = tile.address + 8 * i;
    this.factors[at] = factor;
    if (this.waiting[cell] === BATCH) this.flush(sums, cell);
  }

  /** Call before the rows leave their tiles. */
  finish(sums: Float64Array): void {
    for (let cell = 0; cell < this.waiting.length; cell++) if (this.waiting[cell] > 0) this.flush(sums, cell);
    this.giveProductsTo(NO_CELL, sums);
  }

  private flush(sums: Float64Array, cell: number): void {
    const { panel, products, tiles } = this;
    const { dense } = this.structure;
    const count = this.waiting[cell];
    for (let term = 0; term < count; term++) {
      tiles.batch.addresses[term] = this.addresses[cell * BATCH + term];
      tiles.batch.factors[term] = Math.sqrt(this.factors[cell * BATCH + term]);
    }
    tiles.gather(count, dense);
    panel.values.set(tiles.batch.panel.subarray(0, dense * BATCH));
    if (cell !== this.productsCell) this.giveProductsTo(cell, sums);
    addProducts(this.space, products, panel, panel, count, true);
    this.waiting[cell] = 0;
  }

  /** First moves what they hold into the sums of the cell that had them. */
  private giveProductsTo(cell: number, sums: Float64Array): void {
    const { dense, head } = this.structure;
    const { values } = this.products;
    if (this.productsCell !== NO_CELL) {
      for (let j = 0, at = this.productsCell * triangle(head.length); j < dense; j++) {
        for (let l = 0; l <= j; l++) sums[at++] += values[j * dense + l];
      }
      values.fill(0);
    }
    this.productsCell = cell;
  }

  private addLevels(sums: Float64Array, start: number, tile: Tile, i: number, factor: number): void {
    const { dense, places } = this.structure;
    const { placesOfRow, scaledRow } = this;
    const { levels } = tile;
    const { values, stride } = tile.dense;
    for (let j = 0; j < dense; j++) scaledRow[j] = factor * values[j * stride + i];
    let count = 0;
    for (let at = i, end = levels.length; at < end; at += stride) {
      const place = places[levels[at] + 1];
      if (place < 0) continue;
      placesOfRow[count++] = place;
      const line = start + ((place * (place + 1)) >> 1);
      for (let j = 0; j < dense; j++) sums[line + j] += scaledRow[j];
      for (let c = 0; c < count; c++) sums[line + placesOfRow[c]] += factor;
    }
  }
}
