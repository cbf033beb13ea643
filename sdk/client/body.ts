// A request as the body of a POST: JSON, or a multipart form where it holds a file.

import { areFiniteNumbers } from "./arrays.ts";

type Fields = Record<string, unknown>;

export function encodeRequest(request: object): { body: string | FormData; contentType?: string } {
  if (!holdsFile(request)) return { body: toJson(request), contentType: "application/json" };
  const form = new FormData();
  appendParts(form, request as Fields, "");
  return { body: form };
}

function isFields(value: unknown): value is Fields {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** Tables stand at the top of a request, or one level in (`match.data`, `train.data`). */
export function holdsFile(value: unknown, depth = 2): boolean {
  return (
    value instanceof Blob ||
    (depth > 0 && isFields(value) && Object.values(value).some((entry) => holdsFile(entry, depth - 1)))
  );
}

function appendParts(form: FormData, fields: Fields, prefix: string): void {
  for (const [key, value] of Object.entries(fields)) {
    const name = prefix + key;
    if (value === undefined) continue;
    if (value instanceof Blob) form.set(name, value);
    else if (holdsFile(value, 1)) appendParts(form, value as Fields, `${name}.`);
    else if (typeof value !== "string") form.set(name, toJson(value));
    // A form rewrites the line ends of a plain part, and leaves a file's alone.
    else form.set(name, /[\r\n]/.test(value) ? new Blob([value]) : value);
  }
}

function toJson(value: unknown): string {
  return JSON.stringify(jsonSafe(value));
}

/**
 * JSON.stringify would write a typed array as an object, fail on a bigint, and turn an infinite cell into a missing
 * one. Only what needs changing is copied, which is several times faster than a replacer.
 */
function jsonSafe(value: unknown): unknown {
  if (typeof value !== "object") {
    return value === Infinity || value === -Infinity || typeof value === "bigint" ? String(value) : value;
  }
  if (ArrayBuffer.isView(value)) return jsonSafe(Array.from(value as Float64Array));
  if (Array.isArray(value)) {
    if (areFiniteNumbers(value)) return value;
    let copy = value;
    for (let i = 0; i < value.length; i++) {
      const entry = jsonSafe(value[i]);
      if (Object.is(entry, value[i])) continue;
      if (copy === value) copy = [...value];
      copy[i] = entry;
    }
    return copy;
  }
  let copy = value as Fields;
  for (const key in value) {
    const entry = jsonSafe(copy[key]);
    if (!Object.is(entry, copy[key])) copy = { ...copy, [key]: entry };
  }
  return copy;
}
