// A dataset's file on its way into R2 in parts.
import { inParts } from "../../sdk/client/parts.ts";
import { invalid } from "../../shared/refusal.ts";
import { emptyBody } from "../http/csv-upload.ts";
import { HttpProblem } from "../http/problem.ts";
import { type DatasetFile, fileKey, storeDataset } from "./datasets.ts";

/** R2's least size for every part but the last. */
export const SMALLEST_PART_BYTES = 5 * 2 ** 20;

/** An upload is known to its caller as FILE.ID, where ID is R2's own. */
export interface Upload {
  name: string;
  upload: string;
}

interface Part {
  part: number;
  etag: string;
}

const UPLOAD = /^([\da-f-]{36})\.(.+)$/;
const NO_SUCH_UPLOAD = /\(10024\)/;
const WRONG_PARTS = /\((?:10011|10025|10048)\)/;

export async function startUpload(bucket: R2Bucket, name: string): Promise<string> {
  const file = crypto.randomUUID();
  const { uploadId } = await bucket.createMultipartUpload(fileKey({ name, file }));
  return `${file}.${uploadId}`;
}

export async function putPart(bucket: R2Bucket, at: Upload, part: number, body: ReadableStream | Blob): Promise<Part> {
  const { etag } = await resume(bucket, at).multipart.uploadPart(part, body).catch(explain);
  return { part, etag };
}

export function completeUpload(bucket: R2Bucket, at: Upload, parts: Part[]): Promise<DatasetFile> {
  const { file, multipart } = resume(bucket, at);
  const inOrder = parts
    .map(({ part, etag }) => ({ partNumber: part, etag }))
    .sort((a, b) => a.partNumber - b.partNumber);
  if (parts.length === 0 || inOrder.some(({ partNumber }, index) => partNumber !== index + 1)) {
    throw invalid("parts", "The parts must count up from 1, with none left out or given twice.");
  }
  // The file is there already where an earlier call got this far.
  const join = async (key: string): Promise<R2Object> =>
    (await bucket.head(key)) ?? multipart.complete(inOrder).catch(explain);
  return storeDataset(bucket, { name: at.name, file }, join);
}

export async function abortUpload(bucket: R2Bucket, at: Upload): Promise<void> {
  await resume(bucket, at).multipart.abort().catch(explain);
}

/** R2 takes a stream only if its length is known, so one of unknown length goes in parts. */
export async function uploadStream(bucket: R2Bucket, name: string, body: ReadableStream): Promise<DatasetFile> {
  const at = { name, upload: await startUpload(bucket, name) };
  const parts: Part[] = [];
  try {
    for await (const part of inParts(body, SMALLEST_PART_BYTES)) {
      if (part.size > 0) parts.push(await putPart(bucket, at, parts.length + 1, part));
    }
    if (parts.length === 0) throw emptyBody();
  } catch (error) {
    await abortUpload(bucket, at);
    throw error;
  }
  return completeUpload(bucket, at, parts);
}

function resume(bucket: R2Bucket, { name, upload }: Upload): { file: string; multipart: R2MultipartUpload } {
  const [, file, uploadId] = UPLOAD.exec(upload) ?? [];
  if (file === undefined) throw noSuchUpload();
  return { file, multipart: bucket.resumeMultipartUpload(fileKey({ name, file }), uploadId) };
}

/** R2 names its errors by a number in the message. */
function explain(error: Error): never {
  if (NO_SUCH_UPLOAD.test(error.message)) throw noSuchUpload();
  if (!WRONG_PARTS.test(error.message)) throw error;
  throw invalid(
    "parts",
    "These parts cannot be joined. Each needs the etag that its call answered, and all but the last need one size, " +
      "of 5 MiB or more.",
  );
}

function noSuchUpload(): HttpProblem {
  return new HttpProblem("not_found", "There is no such upload: it was completed, aborted or never started.");
}
