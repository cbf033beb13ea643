// A multipart form as a request: one part for each key, read as that key's schema asks.
import { getMultipartBoundary, parseMultipart } from "@remix-run/multipart-parser";
import * as z from "zod";
import { isRecord } from "../../sdk/contracts/parts.ts";
import { quote } from "../../shared/phrases.ts";
import { invalid, Refusal } from "../../shared/refusal.ts";
import type { Task } from "../../shared/work/task.ts";
import type { RequestHost } from "../admission/request-host.ts";
import { decodeText, parseJson } from "./json-in.ts";

const MOST_PARTS = 200;
const LONGEST_NAME = 200;
/** An object, or an array of objects, strings or numbers, after any byte-order mark. "[id],x" is a CSV header. */
const OPENS_JSON = /^(?:\xef\xbb\xbf)?\s*(?:\{\s*["}]|\[\s*(?:[[\]{"\d-]|$))/;
const OPENING_BYTES = 256;
const JSON_SCALAR = /^\s*(?:true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)\s*$/;

interface Part {
  name: string;
  bytes: Uint8Array;
  /** A file that says it is CSV. */
  isCsv: boolean;
}

interface Form {
  form: object;
  /** The values that are still views of the body. */
  files: Uint8Array[];
}

export function* readMultipart(body: Uint8Array, type: string, schema: z.ZodType, host: RequestHost): Task<Form> {
  const form = {};
  const files: Uint8Array[] = [];
  // Shorter names first, so that "match" is in place before "match.data" adds to it.
  for (const part of split(body, type).sort((a, b) => a.name.length - b.name.length)) {
    const { keys, field } = locate(part.name, schema);
    const value = yield* readPart(part, field, host);
    if (value instanceof Uint8Array) files.push(value);
    place(form, keys, value);
  }
  return { form, files };
}

function split(body: Uint8Array, type: string): Part[] {
  try {
    const options = { boundary: getMultipartBoundary(type) ?? "", maxParts: MOST_PARTS, maxFileSize: Infinity };
    return Array.from(parseMultipart(body, options), (part) => ({
      name: (part.name ?? "").slice(0, LONGEST_NAME),
      bytes: part.content.length === 1 ? part.content[0] : part.bytes,
      isCsv: /\.[ct]sv$/i.test(part.filename ?? "") && part.mediaType !== "application/json",
    }));
  } catch {
    throw invalid(
      "",
      `The body is not a multipart form of at most ${MOST_PARTS} parts with UTF-8 names. ` +
        "Let the client write the form and its Content-Type, as curl's -F does.",
    );
  }
}

/** A dot steps into an object of the contract. Below that it is part of a key, as in "columns.Sepal.Length". */
function locate(name: string, schema?: z.ZodType): { keys: string[]; field?: z.ZodType } {
  const object = required(schema);
  if (!(object instanceof z.ZodObject)) return { keys: [name] };
  const [key, ...rest] = name.split(".");
  const field = Object.hasOwn(object.shape, key) ? object.shape[key] : undefined;
  if (rest.length === 0) return { keys: [key], field };
  const inner = locate(rest.join("."), field);
  return { keys: [key, ...inner.keys], field: inner.field };
}

function required(field: z.ZodType | undefined): unknown {
  return field instanceof z.ZodOptional ? field.unwrap() : field;
}

function* readPart({ name, bytes, isCsv }: Part, field: z.ZodType | undefined, host: RequestHost): Task<unknown> {
  const takes = (value: unknown): boolean => field?.safeParse(value).success ?? false;
  const opening = String.fromCharCode(...bytes.subarray(0, OPENING_BYTES));
  const opensJson = !(required(field) instanceof z.ZodString) && OPENS_JSON.test(opening);
  const isTable = takes(new Uint8Array());
  if (isTable && !opensJson) return bytes;
  const { text, held } = yield* decodeText(bytes, name, host);
  if (!opensJson) return !takes(text) && JSON_SCALAR.test(text) ? JSON.parse(text) : text;
  try {
    const value = yield* parseJson(text, name, host);
    host.release(held);
    return value;
  } catch (error) {
    if (error instanceof Refusal && error.code === "invalid_request" && isTable && isCsv) return bytes;
    throw error;
  }
}

function place(request: Record<string, unknown>, keys: string[], value: unknown): void {
  let target: unknown = request;
  for (const [depth, key] of keys.entries()) {
    const isLast = depth === keys.length - 1;
    if (!isRecord(target) || (isLast && Object.hasOwn(target, key))) {
      const path = keys.join(".");
      throw invalid(path, `The form gives ${quote(path)} twice. Send one part for each key, and a list as JSON.`);
    }
    // Defined and not assigned, since "__proto__" is an ordinary name.
    if (!Object.hasOwn(target, key))
      Object.defineProperty(target, key, { value: isLast ? value : {}, enumerable: true });
    target = target[key];
  }
}
