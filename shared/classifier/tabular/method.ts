// The learner for numbers and categories.
import { withWorkspace } from "../../kernels/workspace.ts";
import type { Minimum } from "../../optimize/quasi-newton.ts";
import { figure, plural } from "../../phrases.ts";
import { Refusal } from "../../refusal.ts";
import type { Host } from "../../work/host.ts";
import { checkLimit } from "../../work/limits.ts";
import { ready, type Task } from "../../work/task.ts";
import { rowsPerBlock } from "../block.ts";
import { type Fitted, type Learner, type Method, NO_FOLD } from "../learner.ts";
import type { Header } from "../model.ts";
import { balanceResidual, exactly, loosely, type Rule, TOLERANCE, withinNoise } from "./accuracy.ts";
import { type Design, designOf, firstPoint } from "./design.ts";
import { fitRows, searchBytes } from "./fit.ts";
import { scoreFold } from "./held-out.ts";
import type { Rows } from "./loss.ts";
import { sampleBytes, sampleOf, sampleSize } from "./sample.ts";
import { refuseSeparable } from "./separation.ts";
import { Tiles, tilesBytes } from "./tiles.ts";

interface Fit {
  /** The latest point of each fold that has been tried. */
  points: Float64Array[];
  final?: Minimum;
}

const FOLDS = 5;
/** Once this many rows have been held out, further folds tell little more. */
const ENOUGH_HELD_OUT = 3000;
/** Well inside what WebAssembly can address. */
const LARGEST_COPY = 5e8;
const MOST_STEPS = { loose: 300, exact: 5000 };

/** `path` is that of `l2` in the request. */
export function tabularMethod(host: Host, layout: Header, path: string): Method {
  return {
    check(shape) {
      const bytes = host.memory + searchBytes(designOf(shape));
      checkLimit(host.limits, "memory", bytes, "bytes of memory (a weight for each feature and class)");
    },
    folds: ({ rows }) => ({ folds: FOLDS, tried: Math.min(FOLDS, Math.ceil((FOLDS * ENOUGH_HELD_OUT) / rows)) }),
    *open(set, use) {
      const design = designOf(set);
      const blockRows = Math.min(design.rows, rowsPerBlock(design));
      const sampled = sampleSize(design, set.heldOut);
      const blocks = set.blocks.length + Math.ceil(sampled / blockRows);
      const slots = host.holdsBlocks && tilesBytes(design, blockRows, blocks) <= roomForCopy(host) ? blocks : 1;
      const bytes = tilesBytes(design, blockRows, slots);
      yield* host.claim(bytes + sampleBytes(design, sampled, host), "the rows being fitted");
      return yield* withWorkspace(bytes, function* (space) {
        const all = { design, blocks: set.blocks, tiles: new Tiles(space, design, blockRows, slots) };
        const few = sampled > 0 ? yield* sampleOf(all, set.heldOut, host) : all;
        return yield* use(learnerOf(all, few, layout, path, host));
      });
    },
  };
}

/** Copying every block for the kernels once, instead of in each pass, may take a third of the memory that is left. */
function roomForCopy({ limits, memory }: Host): number {
  return Math.min((limits.memory - memory) / 3, LARGEST_COPY);
}

/** `few` is a sample of `all`, or all of it. */
function learnerOf(all: Rows, few: Rows, layout: Header, path: string, host: Host): Learner<Fit> {
  const { design } = all;
  const fitFew = function* (l2: number, fold: number, rule: Rule, start = firstPoint(few.design)): Task<Float64Array> {
    return (yield* fitRows(few, { l2, fold, start, rule, mostSteps: MOST_STEPS.loose }, host)).point;
  };
  return {
    search: { first: design.totalWeight / design.rows, step: 5, most: 12 },
    *fit({ l2, fold }, { points }: Fit = { points: [] }) {
      if (fold !== NO_FOLD)
        return { points: points.toSpliced(fold, 1, yield* fitFew(l2, fold, loosely, points[fold])) };
      if (l2 === 0) yield* refuseSeparable(all, layout, path, host);
      // A sample may be separable where all rows are not, so it gets a penalty of its own.
      const gentle = Math.max((l2 * few.design.rows) / design.rows, (0.1 * design.totalWeight) / design.rows);
      const start = few === all ? points[0] : yield* fitFew(gentle, NO_FOLD, withinNoise(few.design), points[0]);
      return { points: [], final: yield* fitExactly(all, l2, start ?? firstPoint(design), path, host) };
    },
    heldOut: ({ points, final }, fold) => scoreFold(few, final?.point ?? points[fold], fold, host),
    finish: ({ final }) => ready(fittedOf(design, final as Minimum)),
  };
}

function* fitExactly(rows: Rows, l2: number, start: Float64Array, path: string, host: Host): Task<Minimum> {
  const onStep = (iteration: number, distance: number): void =>
    host.report({ phase: "fitting", iteration, distance: distance * TOLERANCE, tolerance: TOLERANCE });
  const rule = exactly(rows.design, l2);
  const minimum = yield* fitRows(rows, { l2, fold: NO_FOLD, start, rule, mostSteps: MOST_STEPS.exact, onStep }, host);
  if (minimum.ended === "converged") return minimum;
  const message =
    `After ${plural(minimum.steps, "step")} the objective could be shown to be only within ` +
    `${figure(minimum.distance * TOLERANCE, 2)} of its optimum, not ${TOLERANCE}. ` +
    'Give a larger "l2", or leave out columns that nearly repeat others.';
  throw new Refusal("not_converged", message, [{ path, message }]);
}

function fittedOf(design: Design, { point, value, gradient }: Minimum): Fitted {
  const { vectors, width, variables } = design;
  const byFeature = new Float64Array(variables);
  for (let v = 0; v < vectors; v++) {
    for (let feature = 0; feature < width; feature++) byFeature[feature * vectors + v] = point[v * width + feature];
  }
  return {
    intercepts: byFeature.slice(0, vectors),
    weights: byFeature.slice(vectors),
    objective: value,
    balanceResidual: balanceResidual(design, gradient),
    strongestWords: [],
  };
}
