// Measures the Hessian of the loss from a sample of its terms. A row adds, for each pair of classes k and l,
//   weight * p[k] * p[l] * (e[k] - e[l]) (e[k] - e[l])ᵀ ⊗ x xᵀ,
// and most of these are tiny. Each is kept with a chance that follows its size, and scaled up to make up for the rest.
import { dot, multiply } from "../../kernels/dense.ts";
import { sumSquares } from "../../kernels/logistic.ts";
import type { Workspace } from "../../kernels/workspace.ts";
import type { Curvature } from "./curvature.ts";
import { pairCell, type Structure } from "./structure.ts";
import { Terms } from "./terms.ts";
import type { Tile } from "./tile.ts";
import type { Tiles } from "./tiles.ts";

export class Sampler {
  private readonly tiles: Tiles;
  private readonly structure: Structure;
  private readonly terms: Terms;
  /** For each feature, what being that level adds to a row's importance. */
  private readonly rarity: Float64Array;
  private readonly scoresAt: number;

  constructor(space: Workspace, tiles: Tiles, structure: Structure) {
    const { design } = tiles;
    this.tiles = tiles;
    this.structure = structure;
    this.scoresAt = tiles.scores.values.byteOffset;
    this.terms = new Terms(space, tiles, structure);
    this.rarity = new Float64Array(design.width);
    for (const feature of structure.head.subarray(structure.dense)) {
      this.rarity[feature] = design.rows / design.levelRows[feature - design.dense];
    }
  }

  /** Takes terms from a tile whose residuals are in `tiles.scores`. */
  add(into: Curvature, tile: Tile): void {
    if (tile.weighedFor !== this.structure) this.weighRows(tile);
    for (let v = 0; v < this.tiles.design.vectors; v++) this.addClass(into, tile, v);
  }

  /** Call at the end of each block. */
  finish(into: Curvature): void {
    this.terms.finish(into.sums);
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
    const { space, variances, sizes, pickers } = this.tiles;
    const { importance, rows } = tile;
    into.totals[v] += this.tiles.findVariances(tile, v);
    into.masses[v] += dot(space, variances, importance, rows);
    if (into.diagonal.length > 0) this.addDiagonal(into.diagonal, tile, v);
    multiply(space, sizes, variances, importance, rows);
    const rate = into.rates[v];
    const { picks, owed } = pickers.rows;
    const count = pickers.rows.pick(sizes.byteOffset, 1, rows, rate, into.owed[v]);
    into.owed[v] = owed[count];
    for (let pick = 0; pick < count; pick++) {
      const i = picks[pick];
      if (this.structure.coupled) this.addPairs(into, tile, i, v, owed[pick]);
      else this.terms.add(into.sums, v, tile, i, Math.max(rate * sizes[i], 1) / (rate * importance[i]));
    }
  }

  private addDiagonal(diagonal: Float64Array, { levels, rows }: Tile, v: number): void {
    const { design, variances, stride } = this.tiles;
    const table = v * design.width + 1;
    for (let line = 0; line < levels.length; line += stride) {
      for (let i = 0; i < rows; i++) diagonal[table + levels[line + i]] += variances[i];
    }
  }

  /** Shares a row's terms for class k among the other classes. Each pair is met from both ends. */
  private addPairs(into: Curvature, tile: Tile, i: number, k: number, owed: number): void {
    const { values: residuals, lines: classes, stride } = this.tiles.scores;
    const picker = this.tiles.pickers.classes;
    const { rates } = into;
    const importance = tile.importance[i];
    const weight = tile.weights[i];
    // With the weight added to the label's, each residual is weight * p.
    const atLabel = tile.labels[i] * stride + i;
    const residual = residuals[atLabel];
    residuals[atLabel] += weight;
    const own = residuals[k * stride + i];
    residuals[k * stride + i] = 0;
    const rate = (rates[k] * importance * own) / weight;
    const count = picker.pick(this.scoresAt + 8 * i, stride, classes, rate, owed);
    for (let pick = 0; pick < count; pick++) {
      const l = picker.picks[pick];
      const terms = Math.max(rate * residuals[l * stride + i], 1);
      this.terms.add(into.sums, pairCell(k, l), tile, i, terms / ((rates[k] + rates[l]) * importance));
    }
    residuals[k * stride + i] = own;
    residuals[atLabel] = residual;
  }
}
