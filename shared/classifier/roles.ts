// Decides what each column of the training data is for.
import { list, quote } from "../phrases.ts";
import { invalid, type Warning } from "../refusal.ts";
import { findColumn } from "../table/names.ts";
import type { Dataset } from "../table/table.ts";
import type { Host } from "../work/host.ts";
import type { Task } from "../work/task.ts";
import { guessKinds } from "./guesses.ts";
import type { Kind } from "./kinds.ts";

export interface RoleOptions {
  label: string;
  features?: readonly string[];
  columns?: Readonly<Record<string, Kind>>;
  weight?: string;
}

/** Columns by their index in the table. */
export interface Roles {
  label: number;
  weight?: number;
  numbers: number[];
  categories: number[];
  texts: number[];
  /** Every column that is neither label nor weight, by name. */
  kinds: [string, Kind][];
  warnings: Warning[];
}

/** `prefix` starts the path of every issue. */
export function* assignRoles(data: Dataset, options: RoleOptions, host: Host, prefix: string): Task<Roles> {
  const { names } = data;
  const label = findColumn(names, options.label, `${prefix}label`);
  const weight = options.weight === undefined ? undefined : findColumn(names, options.weight, `${prefix}weight`);
  if (weight === label) throw invalid(`${prefix}weight`, `The label ${quote(names[label])} cannot also be the weight.`);
  const others = [...names.keys()].filter((index) => index !== label && index !== weight);
  const listed = options.features && listedFeatures(names, options.features, new Set(others), prefix);
  const given = new Map<number, Kind>();
  for (const [name, kind] of Object.entries(options.columns ?? {})) {
    given.set(findColumn(names, name, `${prefix}columns.${name}`), kind);
  }
  for (const index of others) if (listed && !listed.has(index)) given.set(index, "ignore");

  const roles: Roles = { label, weight, numbers: [], categories: [], texts: [], kinds: [], warnings: [] };
  const members = { number: roles.numbers, category: roles.categories, text: roles.texts };
  const alone = others.filter((index) => given.get(index) !== "ignore").length === 1;
  const unknown = others.filter((index) => !given.has(index));
  const useless: string[] = [];
  for (const [index, guess] of yield* guessKinds(data, unknown, alone, host)) {
    const ignores = guess.useless && !listed;
    given.set(index, ignores ? "ignore" : guess.kind);
    if (ignores) useless.push(`${quote(names[index])} (${guess.useless})`);
  }
  for (const index of others) {
    const kind = given.get(index) as Kind;
    roles.kinds.push([names[index], kind]);
    if (kind !== "ignore") members[kind].push(index);
  }

  const ignored = `Left out as telling nothing of new rows: ${list(useless)}. To use one, give its kind in "columns".`;
  if (roles.kinds.every(([, kind]) => kind === "ignore")) {
    const advice = useless.length > 0 ? ignored : "Give at least one column besides the label, and do not ignore it.";
    throw invalid(listed ? `${prefix}features` : data.path, `There is no column to learn from. ${advice}`);
  }
  if (useless.length > 0) roles.warnings.push({ code: "ignored_column", message: ignored });
  return roles;
}

function listedFeatures(
  names: readonly string[],
  features: readonly string[],
  allowed: Set<number>,
  prefix: string,
): Set<number> {
  const indices = features.map((name, position) => {
    const path = `${prefix}features.${position}`;
    const index = findColumn(names, name, path);
    if (allowed.has(index)) return index;
    throw invalid(path, `${quote(name)} is the label or the weight, so it cannot be a feature. Take it off the list.`);
  });
  return new Set(indices);
}
