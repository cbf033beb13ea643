// A job's request while it waits in R2. It stays JSON, which reads a large `match.data` in the least memory.
import type { JobRequest } from "../../sdk/contracts/jobs.ts";
import type { Task } from "../../shared/work/task.ts";
import { decodeText, parseJson } from "../http/json-in.ts";
import type { JobHost } from "./job-host.ts";

/** The JSON, and `match.data` where that came as a file. */
export type PackedRequest = [json: Uint8Array, ...file: Uint8Array[]];

export function packRequest(request: JobRequest): PackedRequest {
  const pack = (value: object): Uint8Array => new TextEncoder().encode(JSON.stringify(value));
  const match = request.reweight?.match;
  if (!(match?.data instanceof Uint8Array)) return [pack(request)];
  return [pack({ reweight: { ...request.reweight, match: { ...match, data: "" } } }), match.data];
}

export function* unpackRequest([json, file]: PackedRequest, host: JobHost): Task<JobRequest> {
  yield* host.claim(file?.length ?? 0, "the table to match");
  const { text, held } = yield* decodeText(json, "", host);
  const request = (yield* parseJson(text, "", host)) as JobRequest;
  host.release(held);
  if (file && request.reweight?.match) request.reweight.match.data = file;
  return request;
}
