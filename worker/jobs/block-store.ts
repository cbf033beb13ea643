import { wait } from "../../sdk/run.ts";
import type { BlockStore } from "../../shared/work/resumable-host.ts";
import type { Task } from "../../shared/work/task.ts";
import { encode, readData } from "./plain-data.ts";
import { ReadAhead } from "./read-ahead.ts";
import { present, scratchKey } from "./record.ts";

/** A job's blocks, in R2. The task goes on while its last block is being written, so commit nothing before `flush`. */
export class R2Blocks implements BlockStore {
  /** Bytes written and read. */
  moved = 0;
  private readonly bucket: R2Bucket;
  private readonly id: string;
  private readonly reader: ReadAhead;
  private lastKey?: string;
  private lastWrite: Promise<unknown> = Promise.resolve();

  constructor(bucket: R2Bucket, id: string) {
    this.bucket = bucket;
    this.id = id;
    this.reader = new ReadAhead((key) => bucket.get(scratchKey(id, String(key))));
  }

  *put(key: string, block: unknown): Task<void> {
    yield* wait(this.lastWrite);
    const copy = new Blob(encode(block));
    this.moved += copy.size;
    this.lastKey = key;
    this.lastWrite = this.bucket.put(scratchKey(this.id, key), copy);
    // Its failure is thrown at the next wait for it.
    this.lastWrite.catch(() => {});
  }

  *get(key: string): Task<unknown> {
    if (key === this.lastKey) yield* wait(this.lastWrite);
    const object = present(yield* wait(this.reader.get(Number(key))));
    this.moved += object.size;
    return yield* wait(readData(object));
  }

  foresee(key: string): void {
    this.reader.openEarly(Number(key));
  }

  async flush(): Promise<void> {
    this.reader.forget();
    await this.lastWrite;
  }
}
