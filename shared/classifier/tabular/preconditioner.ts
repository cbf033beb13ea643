// Inverts a measured Hessian, with the penalty added.
import type { Workspace } from "../../kernels/workspace.ts";
import { allocateCholesky, type Cholesky, factorizeNegated, solveFactored } from "../../optimize/cholesky.ts";
import type { Curvature } from "./curvature.ts";
import { centre, type Design } from "./design.ts";
import { pairCell, type Structure, triangle } from "./structure.ts";

/** Added to the diagonal, as a share of it. Well above the rounding of the sums, so that no pivot is noise. */
const RIDGE = 1e-12;

export class Preconditioner {
  private readonly space: Workspace;
  private readonly design: Design;
  private readonly structure: Structure;
  private readonly l2: number;
  /** One for each vector, or one for all. */
  private readonly factors: Cholesky[];
  /** The head's variables, vector by vector. */
  private readonly gathered: Float64Array;
  private curvature?: Curvature;

  constructor(space: Workspace, design: Design, structure: Structure, l2: number) {
    const { vectors } = design;
    const { head, coupled } = structure;
    this.space = space;
    this.design = design;
    this.structure = structure;
    this.l2 = l2;
    const side = head.length * (coupled ? vectors : 1);
    this.factors = Array.from({ length: coupled ? 1 : vectors }, () => allocateCholesky(space, side));
    this.gathered = space.f64(vectors * head.length);
  }

  /** Returns the work that it took: none, for the curvature that it already has. */
  use(curvature: Curvature): number {
    if (curvature === this.curvature) return 0;
    this.curvature = curvature;
    const size = this.structure.head.length;
    for (const [v, cholesky] of this.factors.entries()) {
      const { factor, size: side } = cholesky;
      factor.fill(0);
      if (this.structure.coupled) this.assembleCoupled(curvature.sums, factor, side);
      else subtractTriangle(curvature.sums, v * triangle(size), size, factor, 0, side);
      for (let line = 0; line < side; line++) if (line % size > 0) factor[line * (side + 1)] -= this.l2;
      factorizeNegated(this.space, cholesky, RIDGE);
    }
    return (this.factors.length * this.factors[0].size ** 3) / 40;
  }

  apply(vector: Float64Array): void {
    const { design, gathered, l2 } = this;
    const { head, places } = this.structure;
    const { diagonal, totals } = this.curvature as Curvature;
    for (let v = 0; v < design.vectors; v++) {
      const line = v * design.width;
      for (let feature = 0; feature < design.width; feature++) {
        const place = places[feature];
        if (place >= 0) gathered[v * head.length + place] = vector[line + feature];
        // A standardised number has about the curvature of the intercept.
        else vector[line + feature] /= (feature < design.dense ? totals[v] : diagonal[line + feature]) + l2 || 1;
      }
    }
    for (const [v, cholesky] of this.factors.entries()) {
      solveFactored(this.space, cholesky, gathered.subarray(v * cholesky.size));
    }
    for (let v = 0, at = 0; v < design.vectors; v++) {
      for (let place = 0; place < head.length; place++) vector[v * design.width + head[place]] = gathered[at++];
    }
    centre(design, vector);
  }

  /** The negative of the Hessian: a pair's sum leaves the blocks of its two classes, and joins the block between. */
  private assembleCoupled(sums: Float64Array, matrix: Float64Array, side: number): void {
    const size = this.structure.head.length;
    for (let k = 1; k < this.design.vectors; k++) {
      for (let l = 0; l < k; l++) {
        const from = pairCell(k, l) * triangle(size);
        subtractTriangle(sums, from, size, matrix, k * size * (side + 1), side);
        subtractTriangle(sums, from, size, matrix, l * size * (side + 1), side);
        const corner = k * size * side + l * size;
        for (let a = 0, at = from; a < size; a++) {
          for (let b = 0; b <= a; b++, at++) {
            matrix[corner + a * side + b] = sums[at];
            matrix[corner + b * side + a] = sums[at];
          }
        }
      }
    }
  }
}

function subtractTriangle(
  packed: Float64Array,
  from: number,
  size: number,
  matrix: Float64Array,
  corner: number,
  side: number,
): void {
  for (let a = 0, at = from; a < size; a++) {
    for (let b = 0; b <= a; b++) matrix[corner + a * side + b] -= packed[at++];
  }
}
