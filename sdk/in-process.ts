import type * as z from "zod";
import { codesOf, type Warning } from "../shared/refusal.ts";
import { Host, type Progress } from "../shared/work/host.ts";
import type { Task } from "../shared/work/task.ts";
import { holdsFile } from "./client/body.ts";
import type { CsvAnswer } from "./client/transport.ts";
import { isRecord } from "./contracts/parts.ts";
import { validate } from "./contracts/validate.ts";
import { publicError } from "./refusals.ts";
import { run } from "./run.ts";

export interface LocalOptions {
  /** Cancels the work, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** Runs an operation as the worker would, without its limits. */
export async function runInProcess<Contract extends z.ZodType, Answer>(
  contract: Contract,
  operation: (request: z.output<Contract>, host: Host) => Task<Answer>,
  request: unknown,
  { signal, onProgress }: LocalOptions = {},
): Promise<Answer> {
  try {
    const checked = validate(contract, holdsFile(request) ? await withFilesRead(request) : request);
    return await run(operation(checked, new Host({ onProgress })), { signal });
  } catch (error) {
    throw publicError(error);
  }
}

async function withFilesRead(value: unknown): Promise<unknown> {
  if (value instanceof Blob) return new Uint8Array(await value.arrayBuffer());
  if (!isRecord(value) || !holdsFile(value)) return value;
  return Object.fromEntries(
    await Promise.all(Object.entries(value).map(async ([key, entry]) => [key, await withFilesRead(entry)])),
  );
}

export function joinCsv({ chunks, warnings }: { chunks: Iterable<string>; warnings: Warning[] }): CsvAnswer {
  return { csv: [...chunks].join(""), warnings: codesOf(warnings) };
}
