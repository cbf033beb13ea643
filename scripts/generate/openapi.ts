import manifest from "../../package.json" with { type: "json" };
import type { Operation } from "../../sdk/contracts/operation.ts";
import { operations } from "../../sdk/contracts/operations.ts";
import { idOf, pathParameters, REF_PREFIX, schemas } from "./schemas.ts";

const TEXT = { type: "string" };
const CSV = { "text/csv": { schema: TEXT } };

const CURSOR_DESCRIPTION = "The `cursor` of the page before.";

export function openApiDocument(): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const operation of operations) {
    paths[operation.path] = { ...paths[operation.path], [operation.method.toLowerCase()]: describe(operation) };
  }
  return {
    openapi: "3.1.0",
    info: {
      title: manifest.name,
      version: manifest.version,
      description: manifest.description,
      license: { name: "MIT", identifier: "MIT" },
    },
    paths,
    components: { schemas, securitySchemes: { key: { type: "http", scheme: "bearer" } } },
  };
}

function describe(operation: Operation): object {
  const { id, summary, key, request, answer, status = 200, alsoCsv } = operation;
  const json = (name: string): object => ({ schema: { $ref: REF_PREFIX + name } });
  const requestContent =
    request === "csv"
      ? CSV
      : request && { "application/json": json(idOf(request)), "multipart/form-data": json(idOf(request)) };
  return {
    operationId: id,
    summary,
    description: `Needs the key: ${key}.`,
    security: key === "always" ? [{ key: [] }] : [{}, { key: [] }],
    parameters: parametersOf(operation),
    requestBody: requestContent && { required: true, content: requestContent },
    responses: {
      [status]: {
        description: "The answer.",
        content: answer === "csv" ? CSV : { "application/json": json(idOf(answer)), ...(alsoCsv && CSV) },
      },
      default: { description: "An error.", content: { "application/problem+json": json("Problem") } },
    },
  };
}

function parametersOf({ path, query, pages, stores }: Operation): object[] {
  const queries = Object.entries({ ...query, ...(pages && { cursor: CURSOR_DESCRIPTION }) });
  const repeatable = "A repeat with the same value gets the first answer, and stores nothing more.";
  return [
    ...pathParameters(path).map((name) => ({ name, in: "path", required: true, schema: TEXT })),
    ...queries.map(([name, description]) => ({ name, in: "query", description, schema: TEXT })),
    ...(stores ? [{ name: "Idempotency-Key", in: "header", description: repeatable, schema: TEXT }] : []),
  ];
}
