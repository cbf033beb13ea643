// Writing columns and cells into a request.

/** A column's name as it is written inside an expression. */
export function columnExpression(name: string): string {
  const isPlain = /^[A-Za-z_]\w*$/.test(name) && !/^(and|or|not|null|true|false)$/i.test(name);
  return isPlain ? name : `\`${name.replaceAll("`", "``")}\``;
}

/** A cell's value as it is written inside an expression. */
export function valueExpression(value: string | number): string {
  return typeof value === "number" ? String(value) : `'${value.replaceAll("'", "''")}'`;
}

/** The name, numbered if it is taken. */
export function unusedName(name: string, taken: readonly string[]): string {
  let unused = name;
  for (let copy = 2; taken.includes(unused); copy++) unused = `${name}_${copy}`;
  return unused;
}

/** Typed text as a cell of a request: a number where that loses nothing, as "007" would. */
export function cellValue(text: string): string | number {
  return Number.isFinite(Number(text)) && String(Number(text)) === text ? Number(text) : text;
}
