export type { UploadOptions } from "./client/datasets.ts";
export * from "./client/error-exports.ts";
export type { DoneJob, JobOf, WaitOptions } from "./client/jobs.ts";
export { Maxent, type Trained } from "./client/maxent.ts";
export type { CallOptions, ClientOptions, CsvAnswer } from "./client/transport.ts";
export type * from "./generated/types.ts";
