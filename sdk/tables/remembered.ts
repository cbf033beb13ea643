// A table keeps each column's last reading while there is room, and otherwise reads the column again each time.
import type { Levels } from "../../shared/table/table.ts";
import type { Host } from "../../shared/work/host.ts";
import type { Task } from "../../shared/work/task.ts";

export interface Remembered {
  /** By field. Absent where there is no room. */
  readings?: { numbers?: Float64Array; levels?: Levels; marksAreMissing?: boolean }[];
}

/** Of the memory that is left. The work on a larger table would soon need the room. */
const LARGEST_SHARE = 1 / 3;

/** `onForgetting` is called if the room is needed after all. */
export function* roomToRemember(cells: number, host: Host, onForgetting?: () => void): Task<Remembered> {
  const bytes = cells * Float64Array.BYTES_PER_ELEMENT;
  if (bytes > LARGEST_SHARE * (host.limits.memory - host.memory)) return {};
  const remembered: Remembered = { readings: [] };
  yield* host.claimCache(bytes, () => {
    remembered.readings = undefined;
    onForgetting?.();
  });
  return remembered;
}
