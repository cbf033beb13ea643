// Minimises the objective: first about a preconditioner that is cheap, and if that is slow, about the best that fits.
import { withWorkspace } from "../../kernels/workspace.ts";
import { type Minimum, minimize, type Objective } from "../../optimize/quasi-newton.ts";
import type { Host } from "../../work/host.ts";
import { ready, type Task } from "../../work/task.ts";
import type { Goal } from "../learner.ts";
import type { Rule } from "./accuracy.ts";
import { type Curvature, startCurvature } from "./curvature.ts";
import { type Design, rowWork } from "./design.ts";
import { evaluateLoss, type Rows } from "./loss.ts";
import { Preconditioner } from "./preconditioner.ts";
import { Sampler } from "./sampler.ts";
import { type Structure, structureWithin } from "./structure.ts";

export interface Attempt extends Goal {
  start: Float64Array;
  rule: Rule;
  mostSteps: number;
  onStep?: (steps: number, distance: number) => void;
}

const CHEAP = { bytes: 12e6, passes: 12 };
/** For the rich preconditioner, where no limit is lower. */
const MOST_BYTES = 2e8;
/** The cheap preconditioner gets as many steps as this many refreshes of the rich one would cost. */
const PATIENCE = 2;
const FEWEST_CHEAP_STEPS = 40;
const PAIRS = { fewest: 3, most: 20, bytes: 16e6 };

function pairCount({ variables }: Design): number {
  return Math.max(PAIRS.fewest, Math.min(PAIRS.most, Math.floor(PAIRS.bytes / (16 * variables))));
}

/** The pairs, and the points, gradients and directions beside them. */
export function searchBytes(design: Design): number {
  return 8 * design.variables * (2 * pairCount(design) + 10);
}

export function* fitRows(rows: Rows, attempt: Attempt, host: Host): Task<Minimum> {
  const { design } = rows;
  const { limits } = host;
  // A stage, so that a job that goes on from a checkpoint makes the same choice.
  const room = yield* host.stage(() => ready(Math.min(limits.memory - host.memory - searchBytes(design), MOST_BYTES)));
  const cheap = structureWithin(design, Math.min(room, CHEAP.bytes), CHEAP.passes);
  const rich = isFull(design, cheap) ? cheap : structureWithin(design, room, Infinity);
  if (rich.bytes <= cheap.bytes) return yield* fitAbout(cheap, rows, attempt, host);
  const mostSteps = Math.min(attempt.mostSteps, Math.max(FEWEST_CHEAP_STEPS, PATIENCE * rich.cost));
  const first = yield* fitAbout(cheap, rows, { ...attempt, mostSteps }, host);
  if (first.ended === "converged" || first.steps >= attempt.mostSteps) return first;
  return yield* fitAbout(rich, rows, { ...attempt, start: first.point }, host);
}

function isFull({ width, vectors }: Design, { head, coupled }: Structure): boolean {
  return head.length === width && (coupled || vectors === 1);
}

function* fitAbout(structure: Structure, rows: Rows, attempt: Attempt, host: Host): Task<Minimum> {
  const { design } = rows;
  const bytes = structure.bytes + searchBytes(design);
  yield* host.claim(bytes, "the optimiser");
  const minimum = yield* withWorkspace(structure.bytes + 48 * design.vectors, (space) => {
    const sampler = new Sampler(space, rows.tiles, structure);
    const preconditioner = new Preconditioner(space, design, structure, attempt.l2);
    const objective: Objective<Curvature> = {
      *evaluate(point, measuring) {
        if (!measuring) return yield* evaluateLoss(rows, attempt, point, host);
        const start = (): Curvature => startCurvature(design, structure, measuring);
        const evaluation = yield* evaluateLoss(rows, attempt, point, host, { sampler, start });
        yield* host.spend(0.5 * design.rows * rowWork(design));
        return evaluation;
      },
      *inverse(curvature) {
        yield* host.spend(preconditioner.use(curvature) + structure.bytes / 16);
        return (vector) => preconditioner.apply(vector);
      },
      full: isFull(design, structure),
      refreshCost: structure.cost,
      distance: ({ value, gradient }, decrement) => attempt.rule(value, gradient, decrement, isFull(design, structure)),
    };
    const budget = { steps: attempt.mostSteps, pairs: pairCount(design), onStep: attempt.onStep };
    return minimize(objective, attempt.start, budget, host);
  });
  host.release(bytes);
  return minimum;
}
