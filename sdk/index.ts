export * from "./client/error-exports.ts";
export { Maxent, type Trained } from "./client/maxent.ts";
export type { CallOptions, ClientOptions, CsvAnswer } from "./client/transport.ts";
export type * from "./generated/types.ts";
