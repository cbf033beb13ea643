import type { Operation } from "../../sdk/contracts/operation.ts";
import { operations } from "../../sdk/contracts/operations.ts";
import { PROBLEMS } from "../../sdk/contracts/problem-codes.ts";
import { branchesOf, descriptionOf, idOf, propertiesOf, referencedId, type Schema, schemas } from "./schemas.ts";

/** The API reference, in Markdown. */
export function reference(): string {
  const errors = Object.entries(PROBLEMS).map(([code, { status, title }]) => [String(status), `\`${code}\``, title]);
  return `${[
    "# API reference",
    "Generated from the contracts by `npm run generate`. The worker serves the same as `/openapi.json`. " +
      "[Calling the API](http.md) has the rules that hold for every call.",
    "## Calls",
    table(["Call", "SDK method", "Does", "Request", "Answer", "Needs the key"], operations.map(callRow)),
    "## Errors",
    `An error is a ${link("Problem")}.`,
    table(["Status", "Code", "Meaning"], errors),
    "## Types",
    ...Object.entries(schemas).flatMap(([id, schema]) => [`### ${id}`, ...typeSection(schema)]),
  ].join("\n\n")}\n`;
}

function callRow({ method, path, id, summary, request, answer, alsoCsv, key }: Operation): string[] {
  const name = (contract: Operation["answer"]): string => (contract === "csv" ? "CSV" : link(idOf(contract)));
  return [
    `\`${method} ${path}\``,
    `\`${id}\``,
    summary,
    request ? name(request) : "",
    name(answer) + (alsoCsv ? ", or CSV" : ""),
    key,
  ];
}

function typeSection(schema: Schema): string[] {
  const paragraphs = schema.description ? [schema.description] : [];
  if (!schema.properties) return [...paragraphs, `Type: ${typeName(schema)}.`];
  const forms = branchesOf(schema).map((form) => form.required?.map((key) => `\`${key}\``).join(" and "));
  if (forms.length > 0) paragraphs.push(`Needs ${forms.join(", or ")}.`);
  return [...paragraphs, table(["Field", "Type", "Meaning"], fieldRows(schema))];
}

/** A row for each field, and for the fields of the unnamed objects inside it. `?` marks what may be absent. */
function fieldRows(schema: Schema, prefix = ""): string[][] {
  return propertiesOf(schema).flatMap(([key, field]) => [
    [`\`${prefix}${key}${schema.required?.includes(key) ? "" : "?"}\``, typeName(field), descriptionOf(field) ?? ""],
    ...fieldRows(field.items ?? field, `${prefix}${key}${field.items ? "[]" : ""}.`),
  ]);
}

function typeName(schema: Schema): string {
  const id = referencedId(schema);
  if (id) return link(id);
  const values = "const" in schema ? [schema.const] : schema.enum;
  if (values) return values.map((value) => `\`${JSON.stringify(value)}\``).join(" or ");
  if (schema.items) return `array of ${typeName(schema.items)}`;
  if (typeof schema.additionalProperties === "object") return `object of ${typeName(schema.additionalProperties)}`;
  return schema.type ? [schema.type].flat().join(" or ") : branchesOf(schema).map(typeName).join(", or ");
}

function link(id: string): string {
  return `[${id}](#${id.toLowerCase()})`;
}

function table(header: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [line(header), line(header.map(() => "---")), ...rows.map(line)].join("\n");
}
