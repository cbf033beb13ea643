import { afterEach, describe, expect, it, vi } from "vitest";
import { LIMITS } from "../../../sdk/contracts/limits.ts";
import { Lease } from "../../../worker/admission/lease.ts";
import { CAPACITY } from "../../../worker/admission/pool.ts";
import { call } from "../support.ts";

const heavy = { p: Array(600_000).fill(1), normalize: true };

async function holdEverything() {
  const lease = new Lease();
  await lease.run(lease.hold(CAPACITY));
  return lease;
}

afterEach(() => vi.restoreAllMocks());

describe("admission", () => {
  it("has room for any one caller's limit", () => {
    for (const { memory } of Object.values(LIMITS)) expect(memory).toBeLessThanOrEqual(CAPACITY);
  });

  it("answers a small request while a heavy one waits its turn", async () => {
    const lease = await holdEverything();
    const waiting = call("/v1/measure", heavy);
    expect((await call("/v1/measure", { p: [1] })).status).toBe(200);
    expect(await Promise.race([waiting, scheduler.wait(100)])).toBeUndefined();
    lease.end();
    expect((await waiting).status).toBe(200);
  });

  it("gives 503 with Retry-After once the wait is no longer brief", async () => {
    const lease = await holdEverything();
    let now = Date.now();
    vi.spyOn(Date, "now").mockImplementation(() => now);
    vi.spyOn(scheduler, "wait").mockImplementation(async (milliseconds) => (now += milliseconds));
    const { json, headers } = await call("/v1/measure", heavy);
    lease.end();
    expect([json.code, headers.get("retry-after")]).toEqual(["busy", "2"]);
  });

  it("stops the work of a caller who hung up", async () => {
    expect((await call("/v1/measure", heavy, { signal: AbortSignal.abort() })).status).toBe(499);
  });

  it("holds nothing after an answer or a refusal", async () => {
    expect((await call("/v1/measure", heavy)).status).toBe(200);
    expect((await call("/v1/measure", { ...heavy, base: 0 })).status).toBe(400);
    const lease = new Lease();
    expect(lease.hold(CAPACITY).next().done).toBe(true);
    lease.end();
  });
});
