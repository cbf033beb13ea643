// From a dataset to encoded blocks, in two passes (three with balanced classes).
import type { Warning } from "../refusal.ts";
import type { Dataset } from "../table/table.ts";
import type { Host, Kept } from "../work/host.ts";
import type { Task } from "../work/task.ts";
import { bytesPerRow } from "./block.ts";
import { encoderFor } from "./encode.ts";
import { BYTES_PER_EXAMPLE, examplesOf } from "./examples.ts";
import { type Dealer, deal, dealerBytes, newDealer } from "./folds.ts";
import { checkClasses, layoutOf, shapeOf, surveyWarnings } from "./layout.ts";
import type { Block, FoldPlan, Shape } from "./learner.ts";
import type { Header } from "./model.ts";
import { patternsOf, repeatsByChance, SPREAD_ROWS, spreadCounts } from "./repeats.ts";
import { assignRoles, type RoleOptions, type Roles } from "./roles.ts";
import { BYTES_PER_LEVEL, survey } from "./survey.ts";

export interface Description {
  roles: Roles;
  layout: Header;
  shape: Shape;
  /** What multiplies the weights of each class. */
  balance?: Map<string, number>;
  warnings: Warning[];
}

export interface Encoded {
  blocks: Kept<Block>[];
  rows: number;
  heldOut: number;
  /** Whether rows with the same features are separate observations. Known only where rows were dealt. */
  discrete: boolean;
}

/** All told: in the survey, the encoder and the report. */
const WORK_PER_LEVEL = 2000;
const WORK_PER_DEALT_ROW = 100;

export function* describe(
  data: Dataset,
  options: RoleOptions & { balanceClasses?: boolean },
  host: Host,
  prefix: string,
): Task<Description> {
  const roles = yield* assignRoles(data, options, host, prefix);
  let balance: Map<string, number> | undefined;
  if (options.balanceClasses) {
    const labels = yield* survey(data, { ...roles, numbers: [], categories: [] }, host);
    checkClasses(labels, data.names[roles.label], prefix);
    const tallies = [...labels.classes];
    const share = tallies.reduce((sum, [, { weight }]) => sum + weight, 0) / tallies.length;
    balance = new Map(tallies.map(([name, { weight }]) => [name, share / weight]));
  }
  const found = yield* survey(data, roles, host, balance);
  checkClasses(found, data.names[roles.label], prefix);
  const layout = layoutOf(found, roles, data);
  const shape = shapeOf(found, layout);
  yield* host.claim(BYTES_PER_LEVEL * shape.levelRows.length, "the levels");
  yield* host.spend(WORK_PER_LEVEL * shape.levelRows.length);
  return { roles, layout, shape, balance, warnings: [...roles.warnings, ...surveyWarnings(found, layout)] };
}

/** With a plan, rows are also dealt into folds. */
export function* encode(data: Dataset, about: Description, plan: FoldPlan | undefined, host: Host): Task<Encoded> {
  const { roles, layout, shape, balance } = about;
  const held = (shape.rows / (host.holdsBlocks ? 1 : data.parts)) * (bytesPerRow(shape) + 8 * shape.textCount);
  const passing = (BYTES_PER_EXAMPLE * data.rows) / data.parts + (plan ? dealerBytes(shape) : 0);
  yield* host.claim(held + passing, "the encoded rows");
  const encoder = encoderFor(roles, layout, shape, host);
  const mayHoldCounts = roles.weight !== undefined && shape.rows <= SPREAD_ROWS;

  const start = (): Encoded & { dealer?: Dealer } => ({
    blocks: [],
    rows: 0,
    heldOut: 0,
    discrete: false,
    dealer: plan && newDealer(plan, shape.classCount),
  });
  const encoded = yield* host.fold(data.parts, start, function* (sum, index) {
    const table = yield* data.part(index);
    for (let block of yield* encoder(table, examplesOf(table, roles, balance))) {
      if (sum.dealer) {
        const patterns = patternsOf(block);
        if (sum.rows === 0) sum.discrete = repeatsByChance(block, patterns, shape);
        if (sum.discrete && mayHoldCounts && block.rows === shape.rows) block = spreadCounts(block, patterns, shape);
        deal(sum.dealer, block, sum.discrete ? undefined : patterns);
        sum.heldOut = sum.dealer.heldOut;
        yield* host.spend(block.rows * (WORK_PER_DEALT_ROW + bytesPerRow(shape)));
      }
      sum.blocks.push(yield* host.keep(block));
      sum.rows += block.rows;
    }
    if (index === data.parts - 1) sum.dealer = undefined;
    host.report({ phase: "preparing", rows: sum.rows, fraction: (1 + (index + 1) / data.parts) / 2 });
  });
  host.release(passing);
  return encoded;
}
