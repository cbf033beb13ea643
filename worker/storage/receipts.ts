// Idempotency-Key. A receipt ties a key to the first request that used it, and names what that request stores.
import { invalid } from "../../shared/refusal.ts";
import { replace } from "./replace.ts";

/** 128 bits. */
const ID_DIGITS = 32;

export async function digestOf(content: string | Uint8Array): Promise<string> {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0"))
    .join("")
    .slice(0, ID_DIGITS);
}

/** An id that every repeat of a request gets, racing or not. Without a key it is random. */
export async function receiptFor(
  bucket: R2Bucket,
  key: string | undefined,
  ...request: (string | Uint8Array)[]
): Promise<string> {
  if (key === undefined) return crypto.randomUUID().replaceAll("-", "");
  const id = await digestOf(key);
  const fingerprint = await digestOf((await Promise.all(request.map(digestOf))).join());
  const first = await replace<string>(bucket, `receipts/${id}`, (held) => held ?? fingerprint);
  if (first === fingerprint) return id;
  throw invalid("", "This Idempotency-Key was already used for a different request. Give each request its own key.");
}
