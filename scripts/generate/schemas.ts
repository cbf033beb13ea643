import * as z from "zod";
import "../../sdk/contracts/operations.ts";
import "../../sdk/contracts/problem.ts";

/** The part of JSON Schema that the contracts use. */
export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  const?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema | false>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  /** The SDK's type, where it takes or gives more than JSON can. */
  "x-typescript"?: string;
  /** A number that travels as a string when infinite. */
  "x-infinite"?: boolean;
}

export const REF_PREFIX = "#/components/schemas/";

/** Every contract that has an `id`, as JSON Schema. */
export const schemas: Record<string, Schema> = Object.fromEntries(
  Object.entries(
    z.toJSONSchema(z.globalRegistry, {
      io: "input",
      unrepresentable: "any",
      uri: (id) => REF_PREFIX + id,
      override({ zodSchema, jsonSchema }) {
        // zod takes a preprocessed field for optional, whatever it goes on to demand.
        if (zodSchema instanceof z.ZodObject && jsonSchema.properties) {
          const { shape } = zodSchema;
          jsonSchema.required = Object.keys(shape).filter((key) => !shape[key].safeParse(undefined).success);
        }
        if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
        if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      },
    }).schemas,
  )
    .map(([id, { $schema, $id, id: _, ...schema }]) => [id, schema as Schema] as const)
    .sort(([a], [b]) => (a < b ? -1 : 1)),
);

export function idOf(contract: z.ZodType): string {
  const id = contract.meta()?.id;
  if (!id) throw new Error("The request and the answer of an operation each need an id.");
  return id;
}

export function referencedId(schema: Schema): string | undefined {
  return schema.$ref?.slice(REF_PREFIX.length);
}

export function resolve(schema: Schema): Schema {
  const id = referencedId(schema);
  return id ? schemas[id] : schema;
}

export function descriptionOf(schema: Schema): string | undefined {
  return schema.description ?? resolve(schema).description;
}

export function propertiesOf(schema: Schema): [string, Schema][] {
  return Object.entries(schema.properties ?? {}).filter((entry): entry is [string, Schema] => entry[1] !== false);
}

export function branchesOf(schema: Schema): Schema[] {
  return schema.anyOf ?? schema.oneOf ?? [];
}

export function pathParameters(path: string): string[] {
  return [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
}
