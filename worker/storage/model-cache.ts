import { MB } from "../../sdk/contracts/limits.ts";
import { wait } from "../../sdk/run.ts";
import { modelFromBytes, modelSize } from "../../shared/classifier/bytes.ts";
import type { Model } from "../../shared/classifier/model.ts";
import type { Host } from "../../shared/work/host.ts";
import type { Task } from "../../shared/work/task.ts";
import { type ModelInfo, readHistory, versionIn } from "./history.ts";

/** Half of the 10 s within which another isolate's write must show here. */
const FRESH_MS = 5_000;
const MOST_BYTES = 8 * MB;
/** The objects round a model's bytes, which outweigh a tiny one. */
export const ENTRY_BYTES = 4096;

export interface Wanted {
  name: string;
  /** The latest, if left out. */
  version?: number;
  publicOnly: boolean;
}

export interface Loaded {
  model: Model;
  info: ModelInfo;
}

interface Entry extends Loaded {
  /** Of its bytes in storage, which never change. */
  key: string;
  size: number;
  /** When the history that vouches for it was asked for. */
  checked: number;
}

/** Loaded models, by the reference that asked for them, the least recently used first. A miss is never kept. */
export class ModelCache {
  private readonly entries = new Map<string, Entry>();
  private bytes = 0;
  private writes = 0;
  private readonly mostBytes: number;

  constructor(mostBytes = MOST_BYTES) {
    this.mostBytes = mostBytes;
  }

  /** Undefined for a model that is absent, and for one that this caller may not use. */
  *load(bucket: R2Bucket, wanted: Wanted, host: Host): Task<Loaded | undefined> {
    const reference = `${wanted.name}@${wanted.version ?? ""}`;
    const held = this.entries.get(reference);
    if (held && Date.now() - held.checked < FRESH_MS && (held.info.public || !wanted.publicOnly)) {
      this.entries.delete(reference);
      this.entries.set(reference, held);
      return held;
    }
    const writes = this.writes;
    const entry = yield* read(bucket, wanted, held, host);
    // What was read while a write went through may be out of date already.
    if (entry && writes === this.writes) this.keep(reference, entry);
    return entry;
  }

  /** Call after every write to a name. */
  forget(name: string): void {
    this.writes++;
    for (const [reference, { info }] of this.entries) if (info.name === name) this.drop(reference);
  }

  private keep(reference: string, entry: Entry): void {
    this.drop(reference);
    if (entry.size > this.mostBytes) return;
    this.entries.set(reference, entry);
    this.bytes += entry.size;
    for (const oldest of this.entries.keys()) {
      if (this.bytes <= this.mostBytes) return;
      this.drop(oldest);
    }
  }

  private drop(reference: string): void {
    this.bytes -= this.entries.get(reference)?.size ?? 0;
    this.entries.delete(reference);
  }
}

function* read(bucket: R2Bucket, wanted: Wanted, stale: Entry | undefined, host: Host): Task<Entry | undefined> {
  const checked = Date.now();
  const version = versionIn(yield* wait(readHistory(bucket, wanted.name)), wanted.name, wanted.version);
  if (!version || (wanted.publicOnly && !version.info.public)) return undefined;
  if (stale?.key === version.key) return { ...stale, ...version, checked };
  const object = yield* wait(bucket.get(version.key));
  if (object === null) return undefined;
  yield* host.claim(object.size, "the stored model");
  const model = modelFromBytes(yield* wait(object.bytes()));
  const size = ENTRY_BYTES + Math.max(object.size, modelSize(model));
  yield* host.claim(size - object.size, "the stored model");
  return { ...version, model, size, checked };
}

export const modelCache = new ModelCache();
