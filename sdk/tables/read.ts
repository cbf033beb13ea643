import type { Host } from "../../shared/work/host.ts";
import type { Task } from "../../shared/work/task.ts";
import type { CsvOptions, TableInput } from "../contracts/table.ts";
import { readStretch } from "./csv/reader.ts";
import { finishReading, startReading } from "./csv/reading.ts";
import { Scans, scansBytes } from "./csv/scans.ts";
import { tableOfBlocks, verdictsOf } from "./csv/table.ts";
import { readJson } from "./json.ts";
import { roomToRemember } from "./remembered.ts";
import type { SourceTable } from "./source-table.ts";
import { mostStrays } from "./verdicts.ts";

export type { SourceTable };

export interface ReadOptions {
  /** The key of the request that holds the table. */
  path: string;
  csv?: CsvOptions;
}

/** Reads a table of one row or more, in any of its forms. Its columns are typed only when they are asked for. */
export function* readTable(input: TableInput, { path, csv = {} }: ReadOptions, host: Host): Task<SourceTable> {
  if (typeof input !== "string" && !(input instanceof Uint8Array))
    return yield* readJson(input, path, csv.decimal, host);
  const reading = startReading(path, csv);
  const { blocks } = yield* readStretch(reading, input, true, host);
  if (input instanceof Uint8Array) host.doneWith(input);
  const file = finishReading(reading);
  yield* host.claim(scansBytes(blocks), "reading the cells");
  const scans = new Scans(blocks, { cellsKept: Infinity, mostWords: mostStrays(file.rows) });
  const remembered = yield* roomToRemember(file.rows * file.heading.headers.length, host, () => scans.keepFew());
  if (!remembered.readings) scans.keepFew();
  const verdicts = verdictsOf(file, (field) => scans.tally(field));
  return tableOfBlocks(file, scans, { verdicts, host, remembered });
}
