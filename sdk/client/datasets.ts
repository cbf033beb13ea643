import { DatasetsMethods } from "../generated/methods.ts";
import type { StoredDataset, UploadedPart } from "../generated/types.ts";
import { inParts } from "./parts.ts";
import type { CallOptions, CsvBody } from "./transport.ts";

export interface UploadOptions extends Omit<CallOptions, "idempotencyKey"> {
  /** Called after each part. `total` is unknown for a stream. */
  onProgress?: (progress: { sent: number; total?: number }) => void;
  /** The size of a part, from 5 MiB to 100 MB: 8 MiB by default. An upload has at most 10,000 parts. */
  partBytes?: number;
}

const PART_BYTES = 8 * 2 ** 20;
const MOST_PARTS = 10_000;

export class Datasets extends DatasetsMethods {
  /** Stores or replaces a dataset of any size, holding one part of it at a time. It shows only once it is whole. */
  async upload(
    name: string,
    csv: CsvBody | ReadableStream<Uint8Array>,
    { onProgress, partBytes, ...options }: UploadOptions = {},
  ): Promise<StoredDataset> {
    const source = csv instanceof Blob || csv instanceof ReadableStream ? csv : new Blob([csv]);
    const total = source instanceof Blob ? source.size : undefined;
    const size = partBytes ?? Math.max(PART_BYTES, Math.ceil((total ?? 0) / MOST_PARTS));
    const parts: UploadedPart[] = [];
    let upload: string | undefined;
    let sent = 0;
    try {
      for await (const part of inParts(source, size, options.signal)) {
        if (upload === undefined && part.size < size) {
          const stored = await this.put(name, part, options);
          onProgress?.({ sent: part.size, total });
          return stored;
        }
        if (part.size === 0) break;
        upload ??= (await this.startUpload(name, options)).upload;
        parts.push(await this.putPart(name, upload, parts.length + 1, part, options));
        sent += part.size;
        onProgress?.({ sent, total });
      }
      return await this.completeUpload(name, upload as string, { parts }, options);
    } catch (error) {
      // The first failure is the one to report. R2 drops parts that this leaves behind after a week.
      if (upload) await this.abortUpload(name, upload, { headers: options.headers, maxRetries: 0 }).catch(() => {});
      throw error;
    }
  }
}
