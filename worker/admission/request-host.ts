import type { ServerLimits } from "../../sdk/contracts/limits.ts";
import { Host } from "../../shared/work/host.ts";
import type { Task } from "../../shared/work/task.ts";
import { Lease } from "./lease.ts";

/** A request's host: a claim within the caller's limit must also find room in the isolate. */
export class RequestHost extends Host {
  declare readonly limits: ServerLimits;
  readonly lease = new Lease();
  /** Parts of the body that are still to be read. */
  private unread: Uint8Array[] = [];
  private body: ArrayBuffer | undefined;

  constructor(limits: ServerLimits) {
    super({ limits });
  }

  override claim(bytes: number, purpose: string): Task<void> {
    // The base class only counts, so its task is already done.
    super.claim(bytes, purpose);
    return this.lease.hold(this.memory);
  }

  /** Frees a claimed body as soon as these parts of it have been read, where the collector would at some later time. */
  freeAfter(body: ArrayBuffer, parts: Uint8Array[]): void {
    this.body = body;
    this.unread = parts;
    this.freeIfRead();
  }

  override doneWith(bytes: Uint8Array): void {
    this.unread = this.unread.filter((part) => part !== bytes);
    this.freeIfRead();
  }

  private freeIfRead(): void {
    if (this.body === undefined || this.unread.length > 0) return;
    this.release(this.body.byteLength);
    this.body.transfer(0);
    this.body = undefined;
  }
}
