import type { Measuring } from "../../optimize/quasi-newton.ts";
import { addMultiple } from "../../optimize/vectors.ts";
import type { Design } from "./design.ts";
import { cellCount, type Structure, triangle } from "./structure.ts";

/** A measurement of the loss's Hessian, which is added up block by block. */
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
