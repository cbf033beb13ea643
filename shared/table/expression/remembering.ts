import type { Column, Table } from "../table.ts";

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => {
    value ??= make();
    return value;
  };
}

/** The same table, for many expressions: each column is read at most once as numbers and once as levels. */
export function remembering(table: Table): Table {
  const columns: Column[] = [];
  const remember = (column: Column): Column => {
    const levels = once(() => column.levels());
    return {
      name: column.name,
      numeric: column.numeric,
      numbers: once(() => column.numbers()),
      levels: (marksAreMissing) => (marksAreMissing === undefined ? levels() : column.levels(marksAreMissing)),
      texts: () => column.texts(),
    };
  };
  const column = (index: number): Column => {
    columns[index] ??= remember(table.column(index));
    return columns[index];
  };
  return { path: table.path, rows: table.rows, names: table.names, column, rowName: (row) => table.rowName(row) };
}
