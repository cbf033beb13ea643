// A reweighted dataset as CSV: one object for each part, joined on the way out.
import { wait } from "../../sdk/run.ts";
import type { SourceDataset } from "../../sdk/tables/dataset.ts";
import { writeCsv } from "../../sdk/tables/write.ts";
import type { Host, Kept } from "../../shared/work/host.ts";
import type { Task } from "../../shared/work/task.ts";
import { type JobRecord, present, resultKey } from "./record.ts";

type Output = NonNullable<JobRecord["output"]>;

const WORK_PER_CHARACTER = 30;

export function writeOutput(
  bucket: R2Bucket,
  id: string,
  dataset: SourceDataset,
  { name, weights }: { name: string; weights: Kept<Float64Array>[] },
  host: Host,
): Task<Output> {
  const encoder = new TextEncoder();
  function* addPiece(output: Output, index: number): Task<void> {
    host.report({ phase: "finishing", fraction: index / dataset.parts });
    const table = yield* dataset.part(index);
    const values = yield* host.load(weights[index]);
    // Encoded at once: as text, a chunk is thousands of small strings, which the collector would have to carry.
    const chunks: Uint8Array[] = [];
    for (const chunk of writeCsv(table, [{ name, values }], { header: index === 0 })) {
      chunks.push(encoder.encode(chunk));
      yield* host.spend(chunk.length * WORK_PER_CHARACTER);
    }
    const { size } = yield* wait(bucket.put(pieceKey(id, index), new Blob(chunks), {}));
    output.bytes += size;
  }
  return host.fold(dataset.parts, () => ({ pieces: dataset.parts, bytes: 0 }), addPiece);
}

/** Its length is declared, so that a reader cannot take a stream that broke off for the whole. */
export function readOutput(bucket: R2Bucket, id: string, { pieces, bytes }: Output): ReadableStream {
  const { readable, writable } = new FixedLengthStream(bytes);
  const send = async (): Promise<void> => {
    for (let index = 0; index < pieces; index++) {
      await present(await bucket.get(pieceKey(id, index))).body.pipeTo(writable, { preventClose: true });
    }
    await writable.close();
  };
  send().catch((error) => writable.abort(error));
  return readable;
}

function pieceKey(id: string, index: number): string {
  return resultKey(id, `output-${index}`);
}
