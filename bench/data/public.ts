import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readTable } from "../../sdk/tables/read.ts";
import { Host } from "../../shared/work/host.ts";
import { runNow } from "../../shared/work/task.ts";
import type { Columns } from "./tables.ts";

/** A public data set's columns, if the folder holds it. */
export function publicTable(folder: string | undefined, name: string): Columns | undefined {
  const path = join(folder ?? "", `${name}.csv`);
  if (!folder || !existsSync(path)) return undefined;
  const table = runNow(readTable(readFileSync(path, "utf8"), { path: name }, new Host()));
  const columns = table.names.map((_, index) => table.column(index));
  return Object.fromEntries(
    columns.map((column) => [column.name, column.numeric ? column.numbers() : [...column.texts()]]),
  );
}
