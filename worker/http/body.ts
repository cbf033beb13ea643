import type * as z from "zod";
import type { ServerLimits } from "../../sdk/contracts/limits.ts";
import { validate } from "../../sdk/contracts/validate.ts";
import { wait } from "../../sdk/run.ts";
import { count } from "../../shared/phrases.ts";
import { invalid, Refusal } from "../../shared/refusal.ts";
import type { Task } from "../../shared/work/task.ts";
import type { RequestHost } from "../admission/request-host.ts";
import { decodeText, parseJson } from "./json-in.ts";
import { readMultipart } from "./multipart.ts";
import { busy } from "./problem.ts";
import { brokenOff, drain, inTime, PIECE_BYTES } from "./transfer.ts";

/** A body this short holds less than its connection does, so it is read in one call, with no deadline. */
const SHORT_BODY_BYTES = 2 ** 15;
/** The buffer is at most this many times what has arrived, so a Content-Length alone holds nothing. */
const GROWTH = 4;
/** How long an upload may go on while other requests wait for its memory. */
const PATIENCE_MS = 5_000;
/** About what a request comes to need for each byte of its body. Held from the start, it makes large ones take turns. */
const MEMORY_PER_BODY_BYTE = 16;
/** Over half, so that two of the largest do not both start and then wait for each other. */
const MOST_HELD_AHEAD = 0.55;

/** The request's body as its contract reads it. Whatever is not multipart is JSON, since curl's -d calls that a form. */
export function* readBody<Schema extends z.ZodType>(
  request: Request,
  schema: Schema,
  host: RequestHost,
): Task<z.output<Schema>> {
  const bytes = yield* receive(request, host);
  yield* host.lease.hold(Math.min(MEMORY_PER_BODY_BYTE * bytes.length, host.limits.memory * MOST_HELD_AHEAD));
  const type = request.headers.get("content-type") ?? "";
  const isClaimed = bytes.buffer.byteLength > SHORT_BODY_BYTES;
  if (/^multipart\/form-data/i.test(type)) {
    const { form, files } = yield* readMultipart(bytes, type, schema, host);
    if (isClaimed) host.freeAfter(bytes.buffer, files);
    return validate(schema, form);
  }
  if (bytes.length === 0) throw invalid("", "The request has no body. Send JSON, or multipart/form-data.");
  const { text, held } = yield* decodeText(bytes, "", host);
  if (isClaimed) host.freeAfter(bytes.buffer, []);
  const value = yield* parseJson(text, "", host);
  host.release(held);
  return validate(schema, value);
}

function* receive(request: Request, host: RequestHost): Task<Uint8Array<ArrayBuffer>> {
  const declared = Number(request.headers.get("content-length") ?? NaN);
  if (declared > host.limits.bodyBytes) throw tooLong(count(declared), host.limits);
  if (declared <= SHORT_BODY_BYTES) return new Uint8Array(yield* wait(request.arrayBuffer().catch(brokenOff)));
  if (request.body === null) return new Uint8Array();
  // One byte more than may come, so that the last read finds the end.
  const most = (declared || host.limits.bodyBytes) + 1;
  const reader = request.body.getReader({ mode: "byob" });
  try {
    return yield* receiveInPieces(reader, most, host);
  } catch (error) {
    host.lease.settle(0);
    yield* wait(drain(reader));
    throw error;
  }
}

function* receiveInPieces(
  reader: ReadableStreamBYOBReader,
  most: number,
  host: RequestHost,
): Task<Uint8Array<ArrayBuffer>> {
  const started = Date.now();
  let buffer = new ArrayBuffer(0);
  for (let size = 0; size < most; ) {
    if (size === buffer.byteLength) {
      const capacity = Math.min(most, Math.max(PIECE_BYTES, GROWTH * size));
      yield* host.claim(capacity, "the request's body");
      buffer = buffer.transfer(capacity);
      host.release(size);
    }
    const piece = new Uint8Array(buffer, size, Math.min(PIECE_BYTES, buffer.byteLength - size));
    const asked = piece.length;
    const { value } = yield* inTime(reader.readAtLeast(asked, piece).catch(brokenOff));
    if (value === undefined) return brokenOff();
    buffer = value.buffer;
    size += value.length;
    if (value.length < asked) return new Uint8Array(buffer, 0, size);
    if (Date.now() - started > PATIENCE_MS && host.lease.keepsOthersWaiting) {
      throw busy("The body was still arriving while other requests waited for its memory.");
    }
  }
  throw tooLong(`more than ${count(most - 1)}`, host.limits);
}

function tooLong(size: string, { bodyBytes, wayRound }: ServerLimits): Refusal {
  const limit = `the limit "bodyBytes" is ${count(bodyBytes)}`;
  return new Refusal("too_large", `The request's body has ${size} bytes, and ${limit}. ${wayRound}`);
}
