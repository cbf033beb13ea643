// Measures the Hessian of the loss from a sample of its terms. A row adds, for each pair of classes k and l,
//   weight * p[k] * p[l] * (e[k] - e[l]) (e[k] - e[l])ᵀ ⊗ x xᵀ,
// and most of these are tiny. Each is kept with a chance that follows its size, and scaled up to make up for the rest.
import { addProducts, dot, type Lines } from "../../kernels/dense.ts";
import { sumSquares } from "../../kernels/logistic.ts";
import type { Workspace } from "../../kernels/workspace.ts";
import { addMultiple } from "../../optimize/column-basis.ts";
import type { Measuring } from "../../optimize/quasi-newton.ts";
import type { Design } from "./design.ts";
import { BATCH, cellCount, type Structure, triangle } from "./structure.ts";
import type { Tile, Tiles } from "./tiles.ts";

export interface Curvature {
  /** For each cell, the lower triangle of its sum of x xᵀ over the head. */
  sums: Float64Array;
  /** For each variable of a level outside the head, its exact diagonal entry. Empty if there is no such level. */
  diagonal: Float64Array;
  /** For each vector, the sum of weight * p (1 - p). */
  totals: Float64Array;
  /** The same with each row's importance. */
  masses: Float64Array;
  /** For each vector, the terms to keep for each unit of mass, */
  rates: Float64Array;
  /** and the fraction of a term that is owed so far. */
  owed: Float64Array;
}

export function startCurvature(
  design: Design,
  structure: Structure,
  { effort, last }: Measuring<Curvature>,
): Curvature {
  const { vectors, variables, width, dense } = design;
  const size = structure.head.length;
  const sums = new Float64Array(cellCount(design, structure.coupled) * triangle(size));
  if (last) addMultiple(sums, last.curvature.sums, last.carry);
  // The curvature falls with the loss. Before any is measured, it is taken to be that of the classes' shares.
  const masses = last
    ? last.curvature.masses.map((mass) => mass * last.change)
    : design.classWeights.slice(-vectors).map((weight) => size * weight * (1 - weight / design.totalWeight));
  return {
    sums,
    diagonal: new Float64Array(size - structure.dense < width - dense ? variables : 0),
    totals: new Float64Array(vectors),
    masses: new Float64Array(vectors),
    rates: masses.map((mass) => (effort * structure.samples) / (mass + 1e-200)),
    owed: new Float64Array(vectors).fill(0.5),
  };
}

export class Sampler {
  private readonly tiles: Tiles;
  private readonly space: Workspace;
  private readonly structure: Structure;
  /** For each cell, up to BATCH terms that wait to be summed: their rows in the block, and their factors. */
  private readonly waiting: Int32Array;
  private readonly rows: Int32Array;
  private readonly factors: Float64Array;
  private readonly panel: Lines;
  private readonly products: Lines;
  /** The tiles of the block so far, which the waiting terms point into. */
  private seen: Tile[] = [];
  /** For each feature, what being that level adds to a row's importance. */
  private readonly rarity: Float64Array;
  private readonly placesOfRow: Int32Array;

  constructor(space: Workspace, tiles: Tiles, structure: Structure) {
    const { design } = tiles;
    const { dense, head } = structure;
    const cells = cellCount(design, structure.coupled);
    this.tiles = tiles;
    this.space = space;
    this.structure = structure;
    this.waiting = new Int32Array(cells);
    this.rows = new Int32Array(cells * BATCH);
    this.factors = new Float64Array(cells * BATCH);
    this.panel = { values: space.f64(dense * BATCH), lines: dense, stride: BATCH };
    this.products = { values: space.f64(dense * dense), lines: dense, stride: dense };
    this.rarity = new Float64Array(design.width);
    for (const feature of head.subarray(dense)) {
      this.rarity[feature] = design.rows / design.levelRows[feature - design.dense];
    }
    this.placesOfRow = new Int32Array(design.categories);
  }

  /** Takes terms from a tile whose residuals are in `tiles.scores`. */
  add(into: Curvature, tile: Tile): void {
    const { design } = this.tiles;
    this.seen.push(tile);
    if (tile.weighedFor !== this.structure) this.weighRows(tile);
    for (let v = 0; v < design.vectors; v++) this.addClass(into, tile, v);
  }

  /** Call at the end of each block. */
  finish(into: Curvature): void {
    for (let cell = 0; cell < this.waiting.length; cell++) if (this.waiting[cell] > 0) this.flush(into, cell);
    this.seen = [];
  }

  /** A stand-in for leverage: the squared length of the row, with each level scaled to a mean square of 1. */
  private weighRows(tile: Tile): void {
    const { rarity, structure } = this;
    const { dense, levels, rows, importance } = tile;
    sumSquares(this.tiles.space, importance, { ...dense, lines: structure.dense }, rows);
    tile.weighedFor = structure;
    if (structure.head.length === structure.dense) return;
    for (let line = 0; line < levels.length; line += dense.stride) {
      for (let i = 0; i < rows; i++) importance[i] += rarity[levels[line + i] + 1];
    }
  }

  private addClass(into: Curvature, tile: Tile, v: number): void {
    const { space, variances } = this.tiles;
    const { importance, rows } = tile;
    into.totals[v] += this.tiles.findVariances(tile, v);
    into.masses[v] += dot(space, variances, importance, rows);
    if (into.diagonal.length > 0) this.addDiagonal(into.diagonal, tile, v);
    const rate = into.rates[v];
    let owed = into.owed[v];
    for (let i = 0; i < rows; i++) {
      const terms = rate * variances[i] * importance[i];
      if (owed + terms < 1) owed += terms;
      else if (this.structure.coupled) owed = this.addPairs(into, tile, i, v, owed);
      else {
        if (terms < 1) owed += terms - 1;
        this.keep(into, v, tile.first + i, Math.max(terms, 1) / (rate * importance[i]));
      }
    }
    into.owed[v] = owed;
  }

  private addDiagonal(diagonal: Float64Array, { levels, rows }: Tile, v: number): void {
    const { design, variances, stride } = this.tiles;
    const table = v * design.width + 1;
    for (let line = 0; line < levels.length; line += stride) {
      for (let i = 0; i < rows; i++) diagonal[table + levels[line + i]] += variances[i];
    }
  }

  /** Shares a row's terms for class k among the other classes. Each pair is met from both ends. Returns what is owed. */
  private addPairs(into: Curvature, tile: Tile, i: number, k: number, owedBefore: number): number {
    const { values: residuals, lines: classes, stride } = this.tiles.scores;
    const { rates } = into;
    const { first, labels, weights } = tile;
    const importance = tile.importance[i];
    const weight = weights[i];
    const label = labels[i];
    const scale = (rates[k] * importance * (residuals[k * stride + i] + (k === label ? weight : 0))) / weight;
    let owed = owedBefore;
    for (let l = 0; l < classes; l++) {
      if (l === k) continue;
      const terms = scale * (residuals[l * stride + i] + (l === label ? weight : 0));
      if (terms < 1) {
        owed += terms;
        if (owed < 1) continue;
        owed -= 1;
      }
      const factor = Math.max(terms, 1) / ((rates[k] + rates[l]) * importance);
      this.keep(into, pairCell(k, l), first + i, factor);
    }
    return owed;
  }

  private keep(into: Curvature, cell: number, row: number, factor: number): void {
    const at = cell * BATCH + this.waiting[cell]++;
    this.rows[at] = row;
    this.factors[at] = factor;
    if (this.waiting[cell] === BATCH) this.flush(into, cell);
  }

  /** Adds a cell's waiting terms: numbers with numbers as one product, and levels one by one. */
  private flush({ sums }: Curvature, cell: number): void {
    const { panel, products, structure } = this;
    const { stride } = this.tiles;
    const { dense, head } = structure;
    const count = this.waiting[cell];
    const start = cell * triangle(head.length);
    for (let term = 0; term < count; term++) {
      const row = this.rows[cell * BATCH + term];
      const tile = this.seen[Math.floor(row / stride)];
      const factor = this.factors[cell * BATCH + term];
      const root = Math.sqrt(factor);
      const { values } = tile.dense;
      const i = row - tile.first;
      for (let j = 0; j < dense; j++) panel.values[j * BATCH + term] = root * values[j * stride + i];
      if (head.length > dense) this.addLevels(sums, start, tile, i, factor);
    }
    products.values.fill(0);
    addProducts(this.space, products, panel, panel, count, true);
    for (let j = 0, at = start; j < dense; j++) {
      for (let l = 0; l <= j; l++) sums[at++] += products.values[j * dense + l];
    }
    this.waiting[cell] = 0;
  }

  private addLevels(sums: Float64Array, start: number, tile: Tile, i: number, factor: number): void {
    const { dense, places } = this.structure;
    const { placesOfRow } = this;
    const { values, stride } = tile.dense;
    let count = 0;
    for (let at = i; at < tile.levels.length; at += stride) {
      const place = places[tile.levels[at] + 1];
      if (place < 0) continue;
      placesOfRow[count++] = place;
      const line = start + ((place * (place + 1)) >> 1);
      for (let j = 0; j < dense; j++) sums[line + j] += factor * values[j * stride + i];
      for (let c = 0; c < count; c++) sums[line + placesOfRow[c]] += factor;
    }
  }
}

export function pairCell(k: number, l: number): number {
  return k > l ? ((k * (k - 1)) >> 1) + l : ((l * (l - 1)) >> 1) + k;
}
