// Guesses the kinds of a dataset's columns from all its rows, so that a job guesses as a request does.
import type { Dataset } from "../table/table.ts";
import type { Host } from "../work/host.ts";
import { checkLimit } from "../work/limits.ts";
import type { Task } from "../work/task.ts";
import { type Guess, guessKind, mayNameRows } from "./kinds.ts";
import { addCells, emptyProfile, isSettled, type Profile, profileBytes } from "./profile.ts";

interface Guessing {
  guesses: Map<number, Guess>;
  /** Of the columns that have no guess yet. */
  profiles: Map<number, Profile>;
}

const WORK_PER_CELL = 10;

export function* guessKinds(data: Dataset, indices: number[], alone: boolean, host: Host): Task<Map<number, Guess>> {
  const start = (): Guessing => ({ guesses: new Map(), profiles: new Map() });
  const { guesses } = yield* host.fold(data.parts, start, function* ({ guesses, profiles }, part) {
    if (guesses.size === indices.length) return;
    const table = yield* data.part(part);
    let bytes = host.memory;
    for (const index of indices) {
      if (guesses.has(index)) continue;
      const column = table.column(index);
      const profile = profiles.get(index) ?? emptyProfile(column.numeric, data.rows, mayNameRows(column));
      addCells(profile, column);
      if (part === data.parts - 1 || isSettled(profile)) {
        profiles.delete(index);
        guesses.set(index, guessKind(column.name, profile, data.rows, alone));
      } else {
        profiles.set(index, profile);
        bytes += profileBytes(profile);
        checkLimit(host.limits, "memory", bytes, "bytes of memory (telling the columns' kinds)");
      }
      yield* host.spend(WORK_PER_CELL * table.rows);
    }
  });
  return new Map(indices.map((index) => [index, guesses.get(index) as Guess]));
}
