import type { Task } from "../../shared/work/task.ts";
import { brokenOff, inTime, PIECE_BYTES } from "./transfer.ts";

/** Formatting and encoding together. */
const WORK_PER_BYTE = 5;
const WORK_BETWEEN_PAUSES = 2e7;

const encoder = new TextEncoder();

/** Writes chunks as fast as the caller takes them. A failure breaks the stream off, so that it cannot pass for whole. */
export function* send(chunks: Iterable<string>, stream: WritableStream): Task<void> {
  const writer = stream.getWriter();
  try {
    let work = 0;
    for (const text of joined(chunks)) {
      const bytes = encoder.encode(text);
      for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
        yield* inTime(writer.write(bytes.subarray(start, start + PIECE_BYTES)).catch(brokenOff));
      }
      work += WORK_PER_BYTE * bytes.length;
      if (work < WORK_BETWEEN_PAUSES) continue;
      work = 0;
      yield;
    }
    yield* inTime(writer.close().catch(brokenOff));
  } catch (error) {
    writer.abort("The answer was broken off.").catch(() => {});
    throw error;
  }
}

/** Short chunks together, since each write costs a system call. */
function* joined(chunks: Iterable<string>): Iterable<string> {
  let text = "";
  for (const chunk of chunks) {
    text += chunk;
    if (text.length < PIECE_BYTES / 4) continue;
    yield text;
    text = "";
  }
  yield text;
}
