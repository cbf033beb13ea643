// The caller's rows as they came, plus new columns, as CSV.
import Papa from "papaparse";
import { quote } from "../../shared/phrases.ts";
import { invalid } from "../../shared/refusal.ts";
import { tidy } from "../../shared/table/names.ts";
import { rawText } from "./cell.ts";
import type { SourceTable } from "./source-table.ts";

export interface NewColumn {
  name: string;
  values: ArrayLike<string | number>;
}

const CELLS_PER_CHUNK = 8192;
/** What a spreadsheet would run: a cell that starts like a formula, and is not just a number with a sign. */
const FORMULA =
  /^(?![ \t]*[-+][$€£¥₹]?[.,]?\d[\d.,'’ \u00a0\u202f]*(?:e[-+]?\d+ *)?(?:[%$€£¥₹] *)?$)(?:\s*[-+=@]|[\t\r])/i;

/** Refuses a new column's name that the table has, or that comes twice. */
export function checkNewColumns(names: readonly string[], newNames: readonly string[], path = "as"): void {
  const taken = new Set(names);
  for (const name of newNames.map(tidy)) {
    if (taken.has(name)) {
      throw invalid(
        path,
        `The name ${quote(name)} is already taken by a column. Name the new one otherwise with "as".`,
      );
    }
    taken.add(name);
  }
}

/** Chunks of CSV in the dialect that the table came in. The later parts of a dataset leave out the header. */
export function writeCsv(table: SourceTable, added: readonly NewColumn[], { header = true } = {}): Iterable<string> {
  checkNewColumns(
    table.names,
    added.map(({ name }) => name),
  );
  return chunks(table, added, header);
}

function* chunks({ source }: SourceTable, added: readonly NewColumn[], header: boolean): Iterable<string> {
  const { headers } = source.heading;
  const decimal = source.decimal();
  const { newline, byteOrderMark, delimiter = decimal === "," ? ";" : "," } = source.dialect;
  const lines = (rows: string[][]): string =>
    Papa.unparse(rows, { delimiter, newline, escapeFormulae: FORMULA }) + newline;
  const written = (cell: unknown): string =>
    typeof cell === "number" && decimal === "," ? asText(cell).replace(".", ",") : asText(cell);

  if (header)
    yield (byteOrderMark ? Papa.BYTE_ORDER_MARK : "") + lines([[...headers, ...added.map(({ name }) => name)]]);
  const fields = headers.map((_, field) => source.cells(field));
  const rowsPerChunk = Math.ceil(CELLS_PER_CHUNK / (fields.length + added.length));
  for (let first = 0; first < source.rows; first += rowsPerChunk) {
    const rows: string[][] = [];
    for (let row = first; row < Math.min(source.rows, first + rowsPerChunk); row++) {
      const cells = fields.map((field) => written(field.at(row)));
      for (const { values } of added) cells.push(written(values[row]));
      rows.push(cells);
    }
    yield lines(rows);
  }
}

/** A nested value in a column that nothing read goes back as JSON. */
function asText(cell: unknown): string {
  return rawText(cell) ?? JSON.stringify(cell, (_, value) => (typeof value === "bigint" ? String(value) : value)) ?? "";
}
