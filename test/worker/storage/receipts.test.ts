import { env } from "cloudflare:workers";
import { afterEach, expect, test, vi } from "vitest";
import { actOnce, receiptFor } from "../../../worker/storage/receipts.ts";
import { keysUnder } from "../jobs/support.ts";

const HOUR = 3600 * 1000;
/** The SHA-256 of each begins with the same two digits. */
const [OLD, SOON, LATE] = ["key-0", "key-639", "key-733"];

const pass = (hours) => vi.setSystemTime(vi.getRealSystemTime() + hours * HOUR);

afterEach(() => void vi.useRealTimers());

test("a receipt is kept for a day, then a newer one clears it out, and its key is free", async () => {
  const id = await receiptFor(env.STORE, OLD, "a");
  pass(23);
  await receiptFor(env.STORE, SOON, "b");
  expect(await receiptFor(env.STORE, OLD, "a")).toBe(id);
  await expect(receiptFor(env.STORE, OLD, "c")).rejects.toThrow(/different request/);
  pass(25);
  await receiptFor(env.STORE, LATE, "b");
  vi.useRealTimers();
  expect(await receiptFor(env.STORE, OLD, "c")).not.toBe(id);
});

test("a kept answer is given again, and lies where receipts are cleared out", async () => {
  const act = vi.fn(async () => ({ stored: act.mock.calls.length }));
  const answer = () => actOnce(env.STORE, "twice", ["a"], act);
  expect([await answer(), await answer()]).toEqual([{ stored: 1 }, { stored: 1 }]);
  expect(await keysUnder("")).toContainEqual(expect.stringMatching(/^receipts\/[\da-f]{32}\/answer$/));
});
