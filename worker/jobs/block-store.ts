import { wait } from "../../sdk/run.ts";
import type { BlockStore } from "../../shared/work/resumable-host.ts";
import type { Task } from "../../shared/work/task.ts";
import { deleteKeys } from "../storage/prefix.ts";
import { readData, writeData } from "./plain-data.ts";
import { scratchKey } from "./record.ts";

/** A job's blocks, in R2. */
export class R2Blocks implements BlockStore {
  /** Bytes written and read. */
  moved = 0;
  private readonly bucket: R2Bucket;
  private readonly id: string;

  constructor(bucket: R2Bucket, id: string) {
    this.bucket = bucket;
    this.id = id;
  }

  *put(key: string, block: unknown): Task<void> {
    const { size } = yield* wait(writeData(this.bucket, this.keyOf(key), block));
    this.moved += size;
  }

  *get(key: string): Task<unknown> {
    const object = present(yield* wait(this.bucket.get(this.keyOf(key))));
    this.moved += object.size;
    return yield* wait(readData(object));
  }

  delete(keys: string[]): Promise<void> {
    const objects = keys.map((key) => this.keyOf(key));
    return deleteKeys(this.bucket, objects);
  }

  private keyOf(key: string): string {
    return scratchKey(this.id, key);
  }
}

/** An object goes missing under an attempt that another has overtaken. The Workflow then tries the step again. */
export function present(object: R2ObjectBody | null): R2ObjectBody {
  if (object === null) throw new Error("An object that the job needs is not in R2.");
  return object;
}
