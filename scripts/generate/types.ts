import { branchesOf, descriptionOf, propertiesOf, referencedId, type Schema, schemas } from "./schemas.ts";

export function docComment(text: string | undefined): string {
  return text ? `/** ${text.replaceAll("*/", "*\\/")} */\n` : "";
}

/** A TypeScript declaration for each schema, with its descriptions as hover text. */
export function typeDeclarations(): string {
  const declarations = Object.entries(schemas).map(([id, schema]) => {
    const type = typeOf(schema, isRequestPart(id));
    const isInterface = schema.type === "object" && branchesOf(schema).length === 0 && type.startsWith("{");
    return (
      docComment(schema.description) + (isInterface ? `export interface ${id} ${type}` : `export type ${id} = ${type};`)
    );
  });
  return declarations.join("\n\n");
}

/** Requests refuse unknown keys, and answers may gain some. A request's arrays are only read. */
function isRequestPart(id: string): boolean {
  return schemas[id].additionalProperties === false;
}

function typeOf(schema: Schema, readonly: boolean, barred: string[] = []): string {
  const named = referencedId(schema) ?? schema["x-typescript"];
  if (named) return named;
  if ("const" in schema) return JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.type === "object") return objectType(schema, readonly, barred);
  if (schema.type === "array") return `${readonly ? "readonly " : ""}(${typeOf(schema.items ?? {}, readonly)})[]`;
  if (branchesOf(schema).length > 0) return unionType(branchesOf(schema), readonly);
  if (schema.allOf) return schema.allOf.map((part) => `(${typeOf(part, readonly)})`).join(" & ");
  return [schema.type ?? "unknown"].flat().join(" | ").replace("integer", "number");
}

/** TypeScript lets a literal mix the keys of a union's members, unless each member bars the keys of the others. */
function unionType(branches: Schema[], readonly: boolean): string {
  const keysOf = (branch: Schema): string[] => {
    const id = referencedId(branch);
    return id && isRequestPart(id) ? propertiesOf(schemas[id]).map(([key]) => key) : [];
  };
  const allKeys = new Set(branches.flatMap(keysOf));
  const members = branches.map((branch) => {
    const own = keysOf(branch);
    const others = own.length > 0 ? [...allKeys].filter((key) => !own.includes(key)) : [];
    const type = typeOf(branch, readonly);
    return others.length > 0 ? `(${type} & { ${others.map((key) => `${key}?: never`).join("; ")} })` : type;
  });
  return members.join(" | ");
}

function objectType(schema: Schema, readonly: boolean, barred: string[]): string {
  const { anyOf: forms, required = [], additionalProperties, ...plain } = schema;
  if (forms) {
    const formType = (form: Schema): string =>
      objectType(
        { ...plain, required: [...required, ...(form.required ?? [])] },
        readonly,
        Object.keys(form.properties ?? {}),
      );
    return forms.map(formType).join(" | ");
  }
  const members = propertiesOf(schema).map(([key, property]) =>
    barred.includes(key)
      ? `${key}?: never;`
      : `${docComment(descriptionOf(property))}${key}${required.includes(key) ? "" : "?"}: ${typeOf(property, readonly)};`,
  );
  if (typeof additionalProperties === "object")
    members.push(`[key: string]: ${typeOf(additionalProperties, readonly)};`);
  return `{\n${members.join("\n")}\n}`;
}
