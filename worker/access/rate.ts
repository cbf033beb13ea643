import type { Env } from "../env.ts";
import { tryAgain } from "../http/problem.ts";

/** The period of both rate limits in wrangler.toml. */
const PERIOD_SECONDS = 10;
const MOST_LOCKED_OUT = 10_000;

/** Addresses that sent too many wrong keys, each with the time at which it may try again. */
const lockedOut = new Map<string, number>();

/** The client's address. One IPv6 subscriber has a whole /64, so that counts as one. */
export function addressOf(request: Request): string {
  const address = request.headers.get("cf-connecting-ip") ?? "";
  if (!address.includes(":") || address.includes(".")) return address;
  const [head, tail = []] = address.split("::").map((half) => half.split(":").filter(Boolean));
  const zeros = Array.from({ length: 8 - head.length - tail.length }, () => "0");
  return [...head, ...zeros, ...tail].slice(0, 4).join(":");
}

export async function chargeAnonymous(request: Request, env: Env): Promise<void> {
  const { success } = await env.ANONYMOUS_RATE.limit({ key: addressOf(request) });
  if (success) return;
  throw tryAgain("rate_limited", "This address has made too many calls without the key.", PERIOD_SECONDS);
}

export async function chargeWrongKey(request: Request, env: Env): Promise<void> {
  const address = addressOf(request);
  if ((await env.WRONG_KEY_RATE.limit({ key: address })).success) return;
  if (lockedOut.size >= MOST_LOCKED_OUT) lockedOut.clear();
  lockedOut.set(address, Date.now() + PERIOD_SECONDS * 1000);
  checkNotLockedOut(request);
}

/** Comes before a key is compared: if the right key still got through, a 429 would not slow guessing at all. */
export function checkNotLockedOut(request: Request): void {
  if (lockedOut.size === 0) return;
  const address = addressOf(request);
  if (Date.now() < (lockedOut.get(address) ?? 0)) {
    throw tryAgain("rate_limited", "This address has sent too many wrong keys.", PERIOD_SECONDS);
  }
  lockedOut.delete(address);
}
