// The objective, sum_i weight[i] * -log p(label[i] | row i) + l2 / 2 * |W|², as a sum over blocks of rows.

import type { Evaluation } from "../../optimize/quasi-newton.ts";
import { addMultiple } from "../../optimize/vectors.ts";
import type { Host, Kept } from "../../work/host.ts";
import type { Task } from "../../work/task.ts";
import type { Block, Goal } from "../learner.ts";
import type { Curvature } from "./curvature.ts";
import type { Design } from "./design.ts";
import type { Sampler } from "./sampler.ts";
import type { Tiles } from "./tiles.ts";

export interface Rows {
  design: Design;
  blocks: Kept<Block>[];
  tiles: Tiles;
}

/** One pass. With a sampler, it also measures the curvature. */
export function evaluateLoss(
  { design, blocks, tiles }: Rows,
  { l2, fold }: Goal,
  point: Float64Array,
  host: Host,
  measuring?: { sampler: Sampler; start: () => Curvature },
): Task<Evaluation<Curvature>> {
  const start = (): Evaluation<Curvature> => ({ ...penaltyAt(design, point, l2), curvature: measuring?.start() });
  return host.fold(blocks.length, start, function* (sum, index) {
    const { curvature } = sum;
    tiles.point.set(point);
    tiles.sums.fill(0);
    let loss = 0;
    yield* tiles.visit(blocks[index], fold, host, (tile) => {
      tiles.score(tile);
      loss += tiles.residuals(tile);
      tiles.addSums(tile);
      if (curvature) measuring?.sampler.add(curvature, tile);
    });
    if (curvature) measuring?.sampler.finish(curvature);
    sum.value += loss;
    addMultiple(sum.gradient, tiles.sums, 1);
    yield* host.spend(2 * design.variables);
  });
}

function penaltyAt({ width }: Design, point: Float64Array, l2: number): Evaluation<Curvature> {
  const gradient = new Float64Array(point.length);
  let value = 0;
  for (let line = 0; line < point.length; line += width) {
    for (let at = line + 1; at < line + width; at++) {
      gradient[at] = l2 * point[at];
      value += 0.5 * gradient[at] * point[at];
    }
  }
  return { value, gradient };
}
