// A tall table is tuned on a sample of its rows, and its full fit starts from the sample's: that saves most passes.
import { mix } from "../../random.ts";
import type { Host } from "../../work/host.ts";
import type { Task } from "../../work/task.ts";
import { bytesPerRow, copyRows, emptyBlock, rowsPerBlock } from "../block.ts";
import { type Block, NO_FOLD } from "../learner.ts";
import type { Design } from "./design.ts";
import type { Rows } from "./loss.ts";

const ROWS_PER_VARIABLE = 20;
/** A sample is at most `share` of the rows. One that only starts the full fit can be small, and saves less. */
const SAMPLE = { toTune: { fewest: 30_000, share: 1 / 3 }, toStart: { fewest: 1500, share: 1 / 8 } };
/** A larger table affords a larger sample, which saves more of its passes. */
const LEAST_SHARE = 1 / 20;
/** At most this share of a sample is held out. */
const HELD_OUT_SHARE = 1 / 3;

/** How many rows to sample; 0 where a sample would save little. */
export function sampleSize({ rows, variables }: Design, heldOut: number): number {
  const { fewest, share } = heldOut > 0 ? SAMPLE.toTune : SAMPLE.toStart;
  const affordable = Math.min(Math.floor(LEAST_SHARE * rows), SAMPLE.toTune.fewest);
  const size = Math.max(fewest, affordable, ROWS_PER_VARIABLE * variables);
  return size <= share * rows ? size : 0;
}

export function sampleBytes(design: Design, size: number, host: Host): number {
  return bytesPerRow(design) * (host.holdsBlocks ? size : Math.min(size, 2 * rowsPerBlock(design)));
}

/** Each class's first row is taken, so that no intercept is left without one. `heldOut` counts rows with a fold. */
export function* sampleOf({ design, blocks, tiles }: Rows, heldOut: number, host: Host): Task<Rows> {
  const size = sampleSize(design, heldOut);
  const heldOutSize = Math.min(heldOut, HELD_OUT_SHARE * size);
  const shares = { heldOut: heldOutSize / heldOut, other: (size - heldOutSize) / (design.rows - heldOut) };
  const capacity = Math.min(rowsPerBlock(design), size);
  const start = () => ({
    blocks: blocks.slice(0, 0),
    filling: emptyBlock(capacity, design),
    filled: 0,
    passed: 0,
    rows: 0,
    classWeights: new Float64Array(design.classCount),
  });
  const sample = yield* host.fold(blocks.length, start, function* (state, index) {
    const block = yield* host.load(blocks[index]);
    const chosen = choose(block, state.passed, shares, state.classWeights);
    state.passed += block.rows;
    state.rows += chosen.length;
    while (chosen.length > 0) {
      const rows = chosen.splice(0, capacity - state.filled);
      copyRows(block, rows, state.filling, state.filled);
      state.filled += rows.length;
      if (state.filled < capacity) break;
      state.blocks.push(yield* host.keep(state.filling));
      Object.assign(state, { filling: emptyBlock(capacity, design), filled: 0 });
    }
    if (index < blocks.length - 1) return yield* host.spend(10 * block.rows);
    const last = emptyBlock(state.filled, design);
    copyRows(state.filling, [...last.labels.keys()], last, 0);
    if (last.rows > 0) state.blocks.push(yield* host.keep(last));
    state.filling = emptyBlock(0, design);
  });
  const totalWeight = sample.classWeights.reduce((sum, weight) => sum + weight, 0);
  return {
    design: { ...design, rows: sample.rows, classWeights: sample.classWeights, totalWeight },
    blocks: sample.blocks,
    tiles,
  };
}

/** Adds the chosen rows that are never held out to `classWeights`. */
function choose(
  { rows, labels, weights, folds }: Block,
  passed: number,
  shares: { heldOut: number; other: number },
  classWeights: Float64Array,
): number[] {
  const chosen: number[] = [];
  for (let row = 0; row < rows; row++) {
    const draw = mix(passed + row) / 2 ** 32;
    if (folds[row] !== NO_FOLD) {
      if (draw < shares.heldOut) chosen.push(row);
    } else if (draw < shares.other || classWeights[labels[row]] === 0) {
      chosen.push(row);
      classWeights[labels[row]] += weights[row];
    }
  }
  return chosen;
}
