// Guesses the kinds of a dataset's columns. Its first rows may be unlike the rest: sorted, or older than a column.
import type { Column, Dataset } from "../table/table.ts";
import type { Host } from "../work/host.ts";
import type { Task } from "../work/task.ts";
import { type Guess, guessKind } from "./kinds.ts";

/** The first, the last, and others evenly between. */
const PARTS_LOOKED_AT = 4;
const WORK_PER_CELL = 10;

/** Each column is judged by the part that shows most of it. One that is empty so far is sought in every part. */
export function* guessKinds(data: Dataset, indices: number[], alone: boolean, host: Host): Task<Map<number, Guess>> {
  const spacing = (data.parts - 1) / (PARTS_LOOKED_AT - 1);
  const chosen = Array.from({ length: PARTS_LOOKED_AT }, (_, position) => Math.round(position * spacing));
  const start = (): { guesses: Map<number, Guess>; shown: Map<number, number> } => ({
    guesses: new Map(),
    shown: new Map(),
  });
  const { guesses } = yield* host.fold(data.parts, start, function* ({ guesses, shown }, part) {
    const wanted = chosen.includes(part) ? indices : indices.filter((index) => !shown.get(index));
    if (wanted.length === 0) return;
    const table = yield* data.part(part);
    for (const index of wanted) {
      const column = table.column(index);
      const cells = data.parts > 1 ? tellingCells(column) : 0;
      if (cells > (shown.get(index) ?? -1)) {
        shown.set(index, cells);
        guesses.set(index, guessKind(column, alone));
      }
      yield* host.spend(WORK_PER_CELL * table.rows);
    }
  });
  return guesses;
}

/** The numbers that are present, or the different words. */
function tellingCells(column: Column): number {
  if (!column.numeric) return column.levels().names.length;
  return column.numbers().reduce((count, value) => count + Number(!Number.isNaN(value)), 0);
}
