// The pieces that every contract is made of. A description here becomes hover text, OpenAPI and the API reference.
import * as z from "zod";
import { quote } from "../../shared/phrases.ts";
import { didYouMean, nearestName } from "../../shared/table/names.ts";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** An object that refuses an unknown key, and names the nearest known one. */
export function strict<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape);
  return z.strictObject(shape, {
    error(issue) {
      if (issue.code !== "unrecognized_keys") return undefined;
      const [key] = issue.keys;
      const hint = didYouMean(key, known) || ` The nearest known key is ${quote(nearestName(key, known).nearest)}.`;
      return `The key ${quote(key)} is not known here.${hint}`;
    },
  }) as z.ZodObject<Shape, z.core.$strict>;
}

/** One allowed way to fill in an object's optional keys. */
interface Form {
  needs: string[];
  bars: string[];
}

/** Holds an object to one of `forms`: when validating, in OpenAPI, and so in the SDK's types. */
export function inOneForm<Schema extends z.ZodObject>(
  schema: Schema,
  forms: Form[],
  message: string,
  meta: z.GlobalMeta,
): Schema {
  const fits = (value: Record<string, unknown>, { needs, bars }: Form): boolean =>
    needs.every((key) => value[key] !== undefined) && bars.every((key) => value[key] === undefined);
  const anyOf = forms.map(({ needs, bars }) => ({
    required: needs,
    properties: Object.fromEntries(bars.map((key) => [key, false])),
  }));
  return schema.refine((value) => forms.some((form) => fits(value, form)), message).meta({ ...meta, anyOf });
}

const LONGEST_LIST_CHECKED_WHOLE = 20;

/** An array. A long one is checked up to its first bad item only, so that it cannot build a huge error. */
export function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess((value) => {
    if (!Array.isArray(value) || value.length <= LONGEST_LIST_CHECKED_WHOLE) return value;
    const firstBad = value.findIndex((entry) => !item.safeParse(entry).success);
    return firstBad < 0 ? value : value.slice(0, firstBad + 1);
  }, z.array(item));
}

export interface Fault {
  path?: (string | number)[];
  message: string;
}

/**
 * Data checked by one plain loop that stops at the first fault, and passed on uncopied. It also serves for objects
 * keyed by users' names, of which zod would drop `__proto__`. `meta` is its JSON Schema.
 */
export function bulk<Value>(findFault: (value: unknown) => Fault | undefined, meta: z.GlobalMeta): z.ZodType<Value> {
  return z
    .custom<Value>()
    .check(({ value, issues }) => {
      const fault = findFault(value);
      if (fault) issues.push({ code: "custom", input: value, ...fault });
    })
    .meta(meta);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function faultInAmounts(value: unknown): Fault | undefined {
  if (!isList(value) || value.length === 0) return { message: "Expected an array of one or more numbers." };
  for (let i = 0; i < value.length; i++) {
    const amount = value[i];
    if (typeof amount !== "number" || !Number.isFinite(amount))
      return { path: [i], message: "Expected a finite number." };
    if (amount < 0) return { path: [i], message: `Expected 0 or more, and got ${amount}.` };
  }
  return undefined;
}

export const AMOUNTS_SCHEMA: z.GlobalMeta = {
  type: "array",
  items: { type: "number", minimum: 0 },
  minItems: 1,
  "x-typescript": "readonly number[] | Float64Array | Float32Array",
};

export function amounts(description: string): z.ZodType<ArrayLike<number>> {
  return bulk(faultInAmounts, { ...AMOUNTS_SCHEMA, description });
}

/** A figure in an answer that may be infinite. */
export function unbounded(description: string): z.ZodType<number> {
  return z
    .custom<number>((value) => typeof value === "number")
    .meta({
      anyOf: [{ type: "number" }, { enum: ["Infinity", "-Infinity"] }],
      "x-typescript": "number",
      "x-infinite": true,
      description,
    });
}

export const base = z
  .union([z.literal("e"), z.number().gt(1)], 'Expected "e" or a number above 1.')
  .optional()
  .describe('The unit of entropies, divergences and multipliers: "e" (the default) for nats, 2 for bits.');

export const warnings = z
  .array(z.object({ code: z.string(), message: z.string() }).meta({ id: "Warning" }))
  .describe("Things worth knowing about this answer. A warning never excuses a wrong figure.");

export const storedName = z
  .string()
  .regex(
    /^[A-Za-z0-9][\w.-]{0,63}$/,
    'A name has 1 to 64 letters, digits, ".", "_" or "-", and starts with a letter or digit.',
  );
