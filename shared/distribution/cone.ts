// A problem's hard constraints as a cone. Each cell gives a column: 1, then each feature less its target. The targets
// can be met exactly if (1, 0, 0, …) is a non-negative combination of these columns and of the ranges' slacks.
// Under bounds a further coordinate holds the weights' sum less the scale of the prior that they are bounded by, and
// a column is a whole weighting with every cell at one of its bounds.
import { dot, expShifted } from "../kernels/dense.ts";
import { leadingScores, type Projection, projectOntoCone } from "../optimize/linear-programme.ts";
import { Refusal } from "../refusal.ts";
import type { Task } from "../work/task.ts";
import { toFeatureSums, toIndicatorFactors } from "./conditional-shares.ts";
import { isHard, type Problem } from "./problem.ts";
import type { Rows } from "./rows.ts";
import type { Tile } from "./tiles.ts";

/** A coordinate: the sum of a feature (of none, for -1), less `target` times the sum of the weights. */
export interface Coordinate {
  variable: number;
  target: number;
  /** -1 where it may exceed the target, 1 where it may fall short, and 0 for an equality. */
  slack: number;
}

/** The sum of the weights. */
export const WHOLE: Coordinate = { variable: -1, target: -1, slack: 0 };

/** A direction in the cone's space, as the cells see it: a cell's column scores factors · features + constant. */
export interface Scoring {
  factors: Float64Array;
  constant: number;
}

export class Cone {
  readonly coordinates: Coordinate[];
  private readonly rows: Rows;
  private readonly problem: Problem;
  /** The coordinate of the bounds, or -1. */
  readonly boundsAt: number;
  private known: Float64Array[] = [];

  /** `leading` are the coordinates before those of the constraints. */
  constructor(rows: Rows, problem: Problem, leading: Coordinate[] = [WHOLE]) {
    this.rows = rows;
    this.problem = problem;
    this.coordinates = [...leading];
    this.boundsAt = problem.bounds ? this.coordinates.push(WHOLE) - 1 : -1;
    problem.lower.forEach((lower, variable) => {
      if (!isHard(problem, variable) || problem.lines[variable]?.source === -1) return;
      const upper = problem.upper[variable];
      if (lower > -Infinity) this.coordinates.push({ variable, target: lower, slack: lower < upper ? -1 : 0 });
      if (upper < Infinity && lower < upper) this.coordinates.push({ variable, target: upper, slack: 1 });
    });
  }

  unit(coordinate: number, value = 1): Float64Array {
    return new Float64Array(this.coordinates.length).fill(value, coordinate, coordinate + 1);
  }

  *project(target: Float64Array): Task<Projection> {
    const projection = yield* projectOntoCone(target, (direction) => this.price(direction), this.rows.host, this.known);
    if (projection.outcome === "undecided") {
      const advice = "Loosen the tightest of them, or drop one that the others all but imply.";
      throw new Refusal("not_converged", `Rounding hides whether these targets can hold together. ${advice}`);
    }
    this.known = projection.columns;
    return projection;
  }

  scoring(direction: Float64Array): Scoring {
    const factors = new Float64Array(this.problem.lower.length);
    let constant = 0;
    this.coordinates.forEach(({ variable, target }, r) => {
      if (variable >= 0) factors[variable] += direction[r];
      constant -= target * direction[r];
    });
    return { factors: toIndicatorFactors(this.problem, factors, factors.slice()), constant };
  }

  /** A column that has a part of every cell that can have any probability, and under a cap has each at its cap. */
  *centre(): Task<Float64Array> {
    const cap = this.problem.bounds?.max ?? Infinity;
    const column = yield* this.columnOfAll(cap < Infinity ? 1 / cap : 0, ({ logPrior, length }, weights) => {
      if (cap < Infinity) expShifted(this.rows.space, weights, logPrior, 0, length);
      else for (let i = 0; i < length; i++) weights[i] = Number(logPrior[i] > -Infinity);
    });
    return column.map((value) => value / column[0]);
  }

  private column(sums: Float64Array, whole: number, priorScale: number): Float64Array {
    toFeatureSums(this.problem, sums);
    const column = Float64Array.from(
      this.coordinates,
      ({ variable, target }) => (sums[variable] ?? 0) - target * whole,
    );
    if (this.boundsAt >= 0) column[this.boundsAt] -= priorScale;
    return column;
  }

  private *columnOfAll(priorScale: number, weigh: (tile: Tile, weights: Float64Array) => void): Task<Float64Array> {
    const { rows, problem } = this;
    const { space, sums, first, weights, ones } = rows;
    yield* rows.sum(problem, [], 0, 0, (tile) => {
      weigh(tile, weights);
      sums[0] += dot(space, weights, ones, tile.length);
      rows.addFeatures(tile, weights, first);
    });
    return this.column(first.slice(0, problem.lower.length), sums[0], priorScale);
  }

  private *price(direction: Float64Array): Task<Float64Array[]> {
    const { bounds } = this.problem;
    const { factors, constant } = this.scoring(direction);
    this.rows.table.set(factors);
    const columns = this.coordinates.flatMap(({ slack }, r) => (slack * direction[r] > 0 ? [this.unit(r, slack)] : []));
    if (bounds)
      columns.push(yield* this.bestWeighting(bounds.min, bounds.max < Infinity ? bounds.max : bounds.min, constant));
    return bounds && bounds.max < Infinity ? columns : columns.concat(yield* this.bestCells(constant));
  }

  private bestWeighting(low: number, high: number, constant: number): Task<Float64Array> {
    const { rows, problem } = this;
    const { space, scores } = rows;
    return this.columnOfAll(1, (tile, weights) => {
      rows.score(problem, tile, scores.fill(constant));
      expShifted(space, weights, tile.logPrior, 0, tile.length);
      for (let i = 0; i < tile.length; i++) weights[i] *= scores[i] > 0 ? high : low;
    });
  }

  private bestCells(constant: number): Task<Float64Array[]> {
    const { rows, problem } = this;
    const { scores, cellValues, sample, host } = rows;
    const wanted = Math.ceil((2 * this.coordinates.length + 16) * (sample.largestPiece / sample.cells));
    const columnOf = (tile: Tile, i: number): Float64Array => {
      const features = new Float64Array(problem.lower.length);
      for (let j = 0; j < tile.lines; j++) features[j] = tile.values[j * tile.stride + i];
      for (const codes of tile.codes) features[codes[i]] = 1;
      return this.column(features, 1, 0);
    };
    return rows.fold<Float64Array[]>(
      problem,
      () => [],
      function* (columns, tiles, piece) {
        for (const tile of tiles) {
          rows.score(problem, tile, scores.fill(constant));
          tile.weighedAt = undefined;
          for (let i = 0; i < tile.length; i++) tile.weights[i] = tile.logPrior[i] > -Infinity ? scores[i] : 0;
        }
        const { stride } = tiles[0];
        for (const cell of leadingScores(cellValues, wanted, piece.length)) {
          columns.push(columnOf(tiles[Math.floor(cell / stride)], cell % stride));
        }
        yield* host.spend(piece.length * (4 + problem.lines.length + problem.groups.length));
      },
    );
  }
}
