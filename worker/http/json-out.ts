import { areFiniteNumbers } from "../../sdk/client/arrays.ts";

/** An answer with more values than this goes out in slices, so that its text is never whole in memory. */
const VALUES_IN_A_SLICE = 8192;

/** An answer as JSON, with infinities as strings: one text, or for a large answer its chunks. */
export function toJson(answer: object): string | Iterable<string> {
  return prepare(answer) <= VALUES_IN_A_SLICE ? JSON.stringify(answer) : inChunks(answer);
}

/** Spells out infinities in place and counts the values. A replacer would slow JSON.stringify several times over. */
function prepare(container: object): number {
  const entries = container as Record<string | number, unknown>;
  let values = 0;
  if (Array.isArray(container)) {
    if (areFiniteNumbers(container)) return container.length;
    for (let i = 0; i < container.length; i++) values += prepareEntry(entries, i);
  } else {
    for (const key in container) values += prepareEntry(entries, key);
  }
  return values;
}

function prepareEntry(entries: Record<string | number, unknown>, key: string | number): number {
  const value = entries[key];
  if (typeof value === "object" && value !== null) return prepare(value);
  if (Number.isNaN(value)) throw new RangeError("An answer holds NaN.");
  if (value === Infinity || value === -Infinity) entries[key] = String(value);
  return 1;
}

function* inChunks(value: unknown): Iterable<string> {
  if (typeof value !== "object" || value === null) yield JSON.stringify(value);
  else if (Array.isArray(value)) yield* arrayInChunks(value);
  else {
    const entries = Object.entries(value).filter(([, entry]) => entry !== undefined);
    yield "{";
    for (const [index, [key, entry]] of entries.entries()) {
      yield `${index > 0 ? "," : ""}${JSON.stringify(key)}:`;
      yield* inChunks(entry);
    }
    yield "}";
  }
}

function* arrayInChunks(items: unknown[]): Iterable<string> {
  const step = Math.ceil(VALUES_IN_A_SLICE / Math.max(1, prepare(items.slice(0, 1))));
  yield "[";
  for (let start = 0; start < items.length; start += step) {
    if (start > 0) yield ",";
    yield JSON.stringify(items.slice(start, start + step)).slice(1, -1);
  }
  yield "]";
}
