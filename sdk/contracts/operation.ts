import type * as z from "zod";

/** One call of the API: all that OpenAPI, the generated client and the reference know of it. */
export interface Operation {
  /** The client's method: `solve`, or `models.get`. */
  id: string;
  method: "GET" | "POST" | "PUT" | "DELETE";
  /** Each `{part}` becomes an argument of the client's method. */
  path: string;
  summary: string;
  /** When the call needs the key: "always", "never", or the case in words. */
  key: string;
  /** Its schema needs an `id`. "csv" is a body of raw CSV. */
  request?: z.ZodType | "csv";
  /** Its schema needs an `id`. "csv" is a stream of CSV. */
  answer: z.ZodType | "csv";
  status?: 202;
  /** Query parameters, by name, with their descriptions. */
  query?: Record<string, string>;
  /** It also answers `Accept: text/csv`. */
  alsoCsv?: true;
  /** It takes `Idempotency-Key`. */
  stores?: true;
  /** It answers a page of the array under this key, with a `cursor`. */
  pages?: string;
}
