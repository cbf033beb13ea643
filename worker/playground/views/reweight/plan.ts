// What the Reweight view's editors hold, and the request that it stands for.
import { maxIndex, sum } from "d3-array";
import type {
  ColumnDescription,
  ReweightConstraint,
  ReweightRequest,
  TableDescription,
} from "../../../../sdk/local.ts";
import { figure } from "../../../../shared/phrases.ts";
import { columnInExpression } from "../../../../shared/table/expression/tokens.ts";
import { unusedName } from "../../columns.ts";
import type { FileRequest } from "../../hooks/use-source.ts";

export interface LevelTarget {
  level: string;
  /** Its share of the rows that have a level. */
  share: number;
  /** In percent. */
  target: number | undefined;
}

/** The target for one column: the shares of its levels, or its mean. */
export interface Margin {
  column: ColumnDescription;
  kind: "Shares" | "Mean";
  levels: LevelTarget[];
  mean: number | undefined;
}

export interface Plan {
  margins: Margin[];
  weight?: string;
  min?: number;
  max?: number;
}

/** A column of numbers with no more values than this is taken for codes. */
const MOST_CODES = 12;
const USUAL_WEIGHT_COLUMN = "final_weight";

const SAMPLE_TARGETS: Record<string, Record<string, number> | number> = {
  age: { "18-29": 21, "30-44": 25, "45-64": 32, "65+": 22 },
  education: { degree: 36, "no degree": 64 },
  hours_online: 20,
};

const inNaturalOrder = new Intl.Collator("en", { numeric: true }).compare;

export function canHaveShares({ distinct, levels }: ColumnDescription): boolean {
  return distinct > 0 && distinct === levels.length;
}

export function canBeTarget(column: ColumnDescription): boolean {
  return canHaveShares(column) || column.numbers !== undefined;
}

/** To one decimal, or finer where a rare level would otherwise get no weight. */
function roundedPercent(share: number): number {
  return Number(share < 0.01 ? figure(100 * share, 2) : (100 * share).toFixed(1));
}

/** The sample's own shares, rounded so that they still sum to 100. */
function levelsAsFound({ levels, numeric }: ColumnDescription): LevelTarget[] {
  const rows = sum(levels, (level) => level.rows);
  const percents = levels.map((level) => roundedPercent(level.rows / rows));
  const largest = maxIndex(percents);
  percents[largest] = Number(figure(percents[largest] + 100 - sum(percents)));
  return levels
    .map((level, index) => ({ level: level.level, share: level.rows / rows, target: percents[index] }))
    .sort((a, b) => (numeric ? Number(a.level) - Number(b.level) : inNaturalOrder(a.level, b.level)));
}

/** A margin that asks for what the sample has already. */
export function marginAsFound(column: ColumnDescription): Margin {
  return {
    column,
    kind: column.numbers && column.distinct > MOST_CODES ? "Mean" : "Shares",
    levels: levelsAsFound(column),
    mean: column.numbers && Number(figure(column.numbers.mean, 6)),
  };
}

export function samplePlan({ columns }: TableDescription): Plan {
  const margins = columns.filter(({ name }) => name in SAMPLE_TARGETS).map(marginAsFound);
  for (const margin of margins) {
    const targets = SAMPLE_TARGETS[margin.column.name];
    if (typeof targets === "number") margin.mean = targets;
    else for (const entry of margin.levels) entry.target = targets[entry.level];
  }
  return { margins };
}

function constraintOf({ column, kind, levels, mean }: Margin): ReweightConstraint {
  const given = column.missing > 0 ? `${columnInExpression(column.name)} != null` : undefined;
  if (kind === "Mean") return { mean: column.name, equals: mean as number, given };
  const filled = levels.filter(({ target }) => target !== undefined);
  const equals = Object.fromEntries(filled.map(({ level, target }) => [level, target as number]));
  return { shares: column.name, equals, given };
}

/** A file that has been weighted before has the usual name already. */
function weightColumn({ columns }: TableDescription): string | undefined {
  const name = unusedName(
    USUAL_WEIGHT_COLUMN,
    columns.map((column) => column.name),
  );
  return name === USUAL_WEIGHT_COLUMN ? undefined : name;
}

export function reweightRequest(
  file: FileRequest,
  table: TableDescription,
  { margins, weight, min, max }: Plan,
): ReweightRequest {
  const bounds = (min ?? max) === undefined ? undefined : { min, max };
  return { ...file, constraints: margins.map(constraintOf), weight, bounds, as: weightColumn(table) };
}
