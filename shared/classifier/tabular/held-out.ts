import type { Host } from "../../work/host.ts";
import type { Task } from "../../work/task.ts";
import type { HeldOut } from "../learner.ts";
import type { Rows } from "./loss.ts";

/** Scores the rows of one fold. */
export function scoreFold(
  { design, blocks, tiles }: Rows,
  point: Float64Array,
  fold: number,
  host: Host,
): Task<HeldOut> {
  const { classCount } = design;
  const start = (): HeldOut => ({ labels: new Int32Array(), weights: new Float64Array(), scores: new Float32Array() });
  return host.fold(blocks.length, start, function* (held, index) {
    const labels: number[] = [];
    const weights: number[] = [];
    const scores: number[] = [];
    tiles.point.set(point);
    yield* tiles.visit(blocks[index], fold, host, (tile, block) => {
      const { values, stride } = tiles.scores;
      tiles.score(tile);
      for (let i = 0; i < tile.rows; i++) {
        if (block.folds[tile.first + i] !== fold) continue;
        const label = tile.labels[i];
        labels.push(label);
        weights.push(block.weights[tile.first + i]);
        for (let k = 0; k < classCount; k++) scores.push(values[k * stride + i] - values[label * stride + i]);
      }
    });
    held.labels = extended(held.labels, labels, Int32Array);
    held.weights = extended(held.weights, weights, Float64Array);
    held.scores = extended(held.scores, scores, Float32Array);
  });
}

function extended<Values extends Int32Array | Float32Array | Float64Array>(
  values: Values,
  more: number[],
  Type: new (length: number) => Values,
): Values {
  const longer = new Type(values.length + more.length);
  longer.set(values);
  longer.set(more, values.length);
  return longer;
}
