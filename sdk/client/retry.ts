import type { MaxentError } from "./errors.ts";

const FIRST_BACKOFF_MS = 500;
const LONGEST_BACKOFF_MS = 8000;
/** Asked to wait longer than this, the call fails at once and leaves the choice to its caller. */
const LONGEST_WAIT_MS = 60_000;

/** How long to wait before trying again after `retries` retries, or undefined where another try cannot help. */
export function retryDelay({ code, status = 0, retryAfter }: MaxentError, retries: number): number | undefined {
  // The request may never have arrived; or the server timed out, was over a rate, or failed for the moment.
  const mayPass = code === "connection" || code === "timeout" || status === 408 || status === 429 || status >= 500;
  if (!mayPass) return undefined;
  if (retryAfter !== undefined) return retryAfter * 1000 <= LONGEST_WAIT_MS ? retryAfter * 1000 : undefined;
  // Jitter keeps callers that failed together from returning together.
  return Math.min(FIRST_BACKOFF_MS * 2 ** retries, LONGEST_BACKOFF_MS) * (1 - Math.random() / 4);
}

/** `Retry-After` in seconds. The header holds seconds or a date. */
export function secondsToWait(header: string | null): number | undefined {
  if (!header) return undefined;
  const seconds = /^[\d.]+$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}

/** Rejects with the signal's reason as soon as it aborts, whether or not the promise ever settles. */
export function unlessAborted<Value>(promise: Promise<Value>, signal?: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    if (signal?.aborted) abort();
    else signal?.addEventListener("abort", abort, { once: true });
    promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

export function sleep(milliseconds: number, signal?: AbortSignal): Promise<void> {
  let timer: ReturnType<typeof setTimeout>;
  const slept = new Promise<void>((resolve) => {
    timer = setTimeout(resolve, milliseconds);
  });
  return unlessAborted(slept, signal).finally(() => clearTimeout(timer));
}
