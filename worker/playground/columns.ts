// Writing columns and cells into a request.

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
