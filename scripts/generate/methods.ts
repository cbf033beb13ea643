import type { Operation } from "../../sdk/contracts/operation.ts";
import { operations } from "../../sdk/contracts/operations.ts";
import { branchesOf, idOf, pathParameters, propertiesOf, resolve, type Schema, schemas } from "./schemas.ts";
import { docComment } from "./types.ts";

/** A class of methods for the calls at the top, and one for each group such as `models`. */
export function methodClasses(): string {
  const groupOf = ({ id }: Operation): string => (id.includes(".") ? id.split(".")[0] : "");
  const classes = [...new Set(operations.map(groupOf))].map((group) => {
    const methods = operations.filter((operation) => groupOf(operation) === group).flatMap(methodsOf);
    const name = `${group.charAt(0).toUpperCase()}${group.slice(1)}Methods`;
    return `export class ${name} extends Resource {\n${methods.join("\n\n")}\n}`;
  });
  return [
    'import { type CallOptions, type CsvAnswer, type CsvBody, Resource } from "../client/transport.ts";\nimport type * as Api from "./types.ts";',
    ...classes,
  ].join("\n\n");
}

function methodsOf(operation: Operation): string[] {
  const { id, summary, key, answer, pages, alsoCsv } = operation;
  const method = (name: string, description: string, returns: string, via: string, extra = ""): string => {
    const comment = docComment(
      key === "never" ? description : `${description} Needs the key${key === "always" ? "" : ` ${key}`}.`,
    );
    const call = `{ ${[...callFields(operation), ...(extra ? [extra] : [])].join(", ")} }`;
    return `${comment}${name}(${parametersOf(operation)}): ${returns} {\nreturn this.transport.${via}(${call}, options);\n}`;
  };
  const name = id.slice(id.indexOf(".") + 1);
  if (answer === "csv") return [method(name, summary, "Promise<Response>", "stream")];
  const type = `Api.${idOf(answer)}`;
  if (pages) return [method(name, summary, `AsyncIterable<${type}["${pages}"][number]>`, "pages", `items: "${pages}"`)];
  const infinite = [...new Set(infinitePaths(schemas[idOf(answer)]))];
  const json = method(
    name,
    summary,
    `Promise<${type}>`,
    "json",
    infinite.length > 0 ? `infinite: ${JSON.stringify(infinite)}` : "",
  );
  if (!alsoCsv) return [json];
  return [
    json,
    method(
      `${name}Csv`,
      `As \`${name}\`, answering with your rows and the new columns as CSV.`,
      "Promise<CsvAnswer>",
      "csv",
    ),
  ];
}

function parametersOf({ path, request, query }: Operation): string {
  const queryFields = Object.entries(query ?? {}).map(
    ([name, text]) => `\n${docComment(text)}${name}?: string | number;`,
  );
  return [
    ...pathParameters(path).map((name) => `${name}: string | number`),
    ...(request ? [request === "csv" ? "csv: CsvBody" : `request: Api.${idOf(request)}`] : []),
    ...(query ? [`query: {${queryFields.join("")}\n} = {}`] : []),
    "options?: CallOptions",
  ].join(", ");
}

function callFields({ method, path, request, query, stores }: Operation): string[] {
  const filled = path.replace(/\{(\w+)\}/g, (_, name) => `\${this.segment(${name})}`);
  return [
    `method: "${method}"`,
    `path: ${filled === path ? `"${path}"` : `\`${filled}\``}`,
    ...(request ? [request === "csv" ? "csv" : "request"] : []),
    ...(query ? ["query"] : []),
    ...(stores ? ["stores: true"] : []),
  ];
}

/** The dotted paths at which an answer may hold "Infinity". */
function infinitePaths(schema: Schema, path: string[] = []): string[] {
  const resolved = resolve(schema);
  if (resolved["x-infinite"]) return [path.join(".")];
  return [
    ...propertiesOf(resolved).flatMap(([key, property]) => infinitePaths(property, [...path, key])),
    ...branchesOf(resolved).flatMap((branch) => infinitePaths(branch, path)),
  ];
}
