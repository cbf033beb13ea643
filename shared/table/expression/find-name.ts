import { nameFinder } from "../names.ts";

const finders = new WeakMap<readonly string[], (name: string) => number>();

/** `nameFinder`, made once for a list however many expressions search it. */
export function findName(names: readonly string[], name: string): number {
  const finder = finders.get(names) ?? nameFinder(names);
  finders.set(names, finder);
  return finder(name);
}
