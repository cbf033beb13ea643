// The first pass over the training data: its classes, the moments of its numbers, the levels of its categories.
import type { Column, Dataset, Table } from "../table/table.ts";
import type { Host } from "../work/host.ts";
import { checkLimit } from "../work/limits.ts";
import type { Task } from "../work/task.ts";
import { type Examples, examplesOf, valuesOf } from "./examples.ts";
import { joinMoments, type Moments, momentsOf, noMoments } from "./moments.ts";
import type { Roles } from "./roles.ts";

export interface ClassTally {
  /** In order of first appearance. */
  id: number;
  rows: number;
  weight: number;
}

/** A level's rows, and Boyer and Moore's vote on their class: `lead` rows of `leader` are not yet cancelled. */
export interface LevelTally {
  rows: number;
  leader: number;
  lead: number;
}

export interface CategoryTally {
  numeric: boolean;
  /** `null` is the level of a missing cell. */
  levels: Map<string | null, LevelTally>;
}

export interface Survey {
  rows: number;
  unlabelled: number;
  classes: Map<string, ClassTally>;
  numbers: Moments[];
  categories: CategoryTally[];
}

/** A name, its tally and their entry in a map. */
export const BYTES_PER_LEVEL = 160;
const WORK_PER_CELL = 3;

export function survey(data: Dataset, roles: Roles, host: Host, balance?: Map<string, number>): Task<Survey> {
  const start = (): Survey => ({
    rows: 0,
    unlabelled: 0,
    classes: new Map(),
    numbers: roles.numbers.map(noMoments),
    categories: roles.categories.map(() => ({ numeric: false, levels: new Map() })),
  });
  return host.fold(data.parts, start, function* (found, index) {
    const table = yield* data.part(index);
    yield* addPart(found, table, roles, examplesOf(table, roles, balance), host);
    host.report({ phase: "preparing", rows: found.rows, fraction: (index + 1) / data.parts / 2 });
  });
}

function* addPart(found: Survey, table: Table, roles: Roles, examples: Examples, host: Host): Task<void> {
  found.rows += examples.rows.length;
  found.unlabelled += examples.unlabelled;
  const classIds = addClasses(found.classes, examples);
  checkLimit(host.limits, "classes", found.classes.size, "classes", table.path);
  for (const [position, index] of roles.numbers.entries()) {
    const values = valuesOf(table.column(index).numbers(), examples);
    found.numbers[position] = joinMoments(found.numbers[position], momentsOf(values, examples.weights));
    yield* host.spend(WORK_PER_CELL * table.rows);
  }
  let levels = 0;
  for (const [position, index] of roles.categories.entries()) {
    addLevels(found.categories[position], table.column(index), examples, classIds);
    levels += found.categories[position].levels.size;
    checkLimit(host.limits, "features", roles.numbers.length + levels, "features (numbers and levels)", table.path);
    checkLimit(host.limits, "memory", host.memory + BYTES_PER_LEVEL * levels, "bytes of memory (the levels)");
    yield* host.spend(WORK_PER_CELL * table.rows);
  }
}

/** Returns the id of each of the examples' label names. */
function addClasses(classes: Map<string, ClassTally>, { labels, labelNames, weights }: Examples): Int32Array {
  const rows = new Int32Array(labelNames.length);
  const totals = new Float64Array(labelNames.length);
  for (let i = 0, count = labels.length; i < count; i++) {
    rows[labels[i]]++;
    totals[labels[i]] += weights[i];
  }
  return Int32Array.from(labelNames, (name, code) => {
    if (rows[code] === 0) return -1;
    const tally = classes.get(name) ?? { id: classes.size, rows: 0, weight: 0 };
    classes.set(name, tally);
    tally.rows += rows[code];
    tally.weight += totals[code];
    return tally.id;
  });
}

function addLevels(category: CategoryTally, column: Column, { rows, labels }: Examples, classIds: Int32Array): void {
  const { codes, names } = column.levels();
  const levels = [null, ...names];
  const tallies = levels.map((level) => category.levels.get(level) ?? { rows: 0, leader: -1, lead: 0 });
  for (let i = 0, count = rows.length; i < count; i++) {
    const tally = tallies[codes[rows[i]] + 1];
    const label = classIds[labels[i]];
    const { lead } = tally;
    // Arithmetic in place of branches, which mixed classes would make unpredictable. The mask is all ones at lead 0.
    const leader = tally.leader + ((label - tally.leader) & ((lead - 1) >> 31));
    tally.rows++;
    tally.leader = leader;
    tally.lead = lead + 2 * Number(leader === label) - 1;
  }
  category.numeric = column.numeric;
  for (const [code, tally] of tallies.entries()) if (tally.rows > 0) category.levels.set(levels[code], tally);
}
