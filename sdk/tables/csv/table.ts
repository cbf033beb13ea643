import { count } from "../../../shared/phrases.ts";
import { rowName, type Source, SourceTable } from "../source-table.ts";
import type { Tally } from "../tally.ts";
import { Verdicts } from "../verdicts.ts";
import { BlockCells } from "./block-cells.ts";
import type { CsvFile } from "./reading.ts";
import type { Scans } from "./scans.ts";

export function verdictsOf({ heading, dialect, decimal }: CsvFile, tally: (field: number) => Tally): Verdicts {
  return new Verdicts(heading.headers.length, tally, { delimiter: dialect.delimiter, decimal });
}

/** Consecutive blocks of a file as a table, under the verdicts and row numbers of the whole file. */
export function tableOfBlocks(
  { path, heading, dialect }: CsvFile,
  scans: Scans,
  context: Pick<Source, "verdicts" | "host" | "remembered">,
): SourceTable {
  const firstField = new BlockCells(scans, 0);
  return new SourceTable({
    path,
    rows: firstField.rows,
    heading,
    ...context,
    dialect,
    decimal: () => context.verdicts.fileMark(),
    cells: (field) => new BlockCells(scans, field),
    rowName: (row) => `${rowName(scans.blocks[0].firstRow + row)} (line ${count(firstField.line(row))})`,
  });
}
