import type { ServerLimits } from "../../sdk/contracts/limits.ts";
import { Host } from "../../shared/work/host.ts";
import type { Task } from "../../shared/work/task.ts";
import { Lease } from "./lease.ts";

/** A request's host: a claim within the caller's limit must also find room in the isolate. */
export class RequestHost extends Host {
  declare readonly limits: ServerLimits;
  readonly lease = new Lease();

  constructor(limits: ServerLimits) {
    super({ limits });
  }

  override claim(bytes: number, purpose: string): Task<void> {
    // The base class only counts, so its task is already done.
    super.claim(bytes, purpose);
    return this.lease.hold(this.memory);
  }
}
