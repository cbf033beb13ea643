/** A column's name as it is written inside an expression. */
export function columnExpression(name: string): string {
  const isPlain = /^[A-Za-z_]\w*$/.test(name) && !/^(and|or|not|null|true|false)$/i.test(name);
  return isPlain ? name : `\`${name.replaceAll("`", "``")}\``;
}

/** A cell's value as it is written inside an expression. */
export function valueExpression(value: string | number): string {
  return typeof value === "number" ? String(value) : `'${value.replaceAll("'", "''")}'`;
}
