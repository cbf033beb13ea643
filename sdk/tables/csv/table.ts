import { count } from "../../../shared/phrases.ts";
import { rowName, type Source, SourceTable } from "../source-table.ts";
import type { Tally } from "../tally.ts";
import { Verdicts } from "../verdicts.ts";
import type { Block } from "./block.ts";
import { BlockCells } from "./block-cells.ts";
import type { CsvFile } from "./reading.ts";
import type { Scans } from "./scans.ts";

export function verdictsOf({ heading, dialect, decimal }: CsvFile, tally: (field: number) => Tally): Verdicts {
  return new Verdicts(heading.headers.length, tally, { delimiter: dialect.delimiter, decimal });
}

/** Consecutive blocks of a file as a table, under the verdicts and row numbers of the whole file. */
export function tableOfBlocks(
  { path, heading, dialect }: CsvFile,
  blocks: Block[],
  context: Pick<Source, "verdicts" | "host" | "remembers">,
  scans?: Scans,
): SourceTable {
  const firstField = new BlockCells(blocks, 0);
  return new SourceTable({
    path,
    rows: firstField.rows,
    heading,
    ...context,
    dialect,
    decimal: () => context.verdicts.fileMark(),
    cells: (field) => new BlockCells(blocks, field, scans),
    rowName: (row) => `${rowName(blocks[0].firstRow + row)} (line ${count(firstField.line(row))})`,
  });
}
