import * as z from "zod";
import { bulk, isRecord, strict } from "./parts.ts";

/** Rows, columns, CSV text or the bytes of a CSV file. The reader checks the cells. */
export type TableInput = readonly unknown[] | Record<string, unknown> | string | Uint8Array;

const cell = { type: ["string", "number", "boolean", "null"] };

export const table = bulk<TableInput>(
  (value) =>
    typeof value === "string" || Array.isArray(value) || value instanceof Uint8Array || isRecord(value)
      ? undefined
      : { message: "Expected a table: an array of rows, an object of columns, or a string of CSV." },
  {
    id: "Table",
    description: "An array of row objects, an object of equally long columns, or CSV. The SDK also takes a File.",
    anyOf: [
      { type: "array", items: { type: "object", additionalProperties: cell } },
      { type: "object", additionalProperties: { type: "array", items: cell } },
      { type: "string" },
    ],
    "x-typescript":
      "readonly object[] | { readonly [column: string]: ArrayLike<string | number | boolean | null | undefined> & object } | string | Blob",
  },
);

export const csvOptions = strict({
  delimiter: z.string().length(1).optional().describe("The character between cells."),
  decimal: z.enum([".", ","]).optional().describe("The decimal mark."),
  encoding: z.string().max(40).optional().describe('The text encoding, such as "windows-1252".'),
  headerRow: z.int().min(1).optional().describe("The row that names the columns, counted from 1."),
}).meta({ id: "CsvOptions", description: "Settles a file that is truly ambiguous. An ordinary file never needs it." });

export type CsvOptions = z.output<typeof csvOptions>;
