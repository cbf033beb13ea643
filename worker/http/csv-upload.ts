// A CSV that streams from a request into storage.
import { invalid } from "../../shared/refusal.ts";
import { hungUp } from "./problem.ts";
import { drain, PIECE_BYTES } from "./transfer.ts";

/** R2 takes the body as it is only where `hasLength`. */
export interface CsvUpload {
  body: ReadableStream<Uint8Array>;
  hasLength: boolean;
}

export function emptyBody(): Error {
  return invalid("", "The request has no body. Send the CSV itself, as with curl -T file.csv.");
}

/**
 * A lost caller and a lost R2 fail a write with the same error, so the reads are watched to tell them apart.
 * `copy` is given the body too, as it passes.
 */
export async function receiveCsv<Stored>(
  { body: sent, headers }: Request,
  store: (upload: CsvUpload) => Promise<Stored>,
  copy?: WritableStreamDefaultWriter,
): Promise<Stored> {
  const length = headers.get("content-length");
  if (sent === null || length === "0") throw emptyBody();
  if (/^multipart\/|json/i.test(headers.get("content-type") ?? "")) {
    throw invalid("", "A dataset is the CSV itself, and not JSON or a form. Send it as with curl -T file.csv.");
  }
  const reader = sent.getReader({ mode: "byob" });
  let brokeOff = false;
  const pull = async (stream: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
    const reading = reader.readAtLeast(PIECE_BYTES, new Uint8Array(PIECE_BYTES));
    const { value } = await reading.catch((error) => {
      brokeOff = true;
      throw error;
    });
    if (value?.length) {
      await copy?.write(value);
      stream.enqueue(value);
    } else {
      await copy?.close();
      stream.close();
    }
  };
  const watched = new ReadableStream({ pull }, { highWaterMark: 0 });
  try {
    const hasLength = length !== null;
    const body = hasLength ? watched.pipeThrough(new FixedLengthStream(Number(length))) : watched;
    return await store({ body, hasLength });
  } catch (error) {
    if (brokeOff) throw hungUp();
    await drain(reader);
    throw error;
  }
}
