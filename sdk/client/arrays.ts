// Once an indexed read in V8 has met an array of strings or objects, it boxes every number of each array of numbers that
// it meets, which takes longer than parsing them did. These keep the two kinds of array apart.

export function firstOf(values: ArrayLike<unknown>): unknown {
  return (values as unknown[]).at(0);
}

export function areFiniteNumbers(values: readonly unknown[]): values is number[] {
  if (typeof firstOf(values) !== "number" || values.includes(null)) return false;
  for (let i = 0, count = values.length; i < count; i++) if (!Number.isFinite(values[i])) return false;
  return true;
}
