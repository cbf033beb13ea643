// Idempotency-Key. A receipt ties a key to the first request that used it, and names what that request stores.
//   receipts/DIGEST OF THE KEY    the request's fingerprint, and the id
//   receipts/ID/answer            the answer, of a call that could not give it again
import { invalid } from "../../shared/refusal.ts";
import { deleteKeys } from "./prefix.ts";
import { replace } from "./replace.ts";

type Content = string | Uint8Array;

interface Receipt {
  fingerprint: string;
  /** Random, so that a key whose receipt has gone cannot name what it stored before. */
  id: string;
}

const RECEIPTS = "receipts/";
/** 128 bits. */
const DIGEST_DIGITS = 32;
const KEPT_MS = 24 * 3600 * 1000;
/** Each new receipt clears out the old ones that begin with as many of its digits. */
const SWEPT_DIGITS = 2;

/** An id that every repeat of a request gets for a day at least, racing or not. */
export async function receiptFor(bucket: R2Bucket, key: string | undefined, ...request: Content[]): Promise<string> {
  const id = crypto.randomUUID().replaceAll("-", "");
  if (key === undefined) return id;
  const place = await digestOf(key);
  const fingerprint = await digestOf((await Promise.all(request.map(digestOf))).join());
  const first = await replace<Receipt>(bucket, RECEIPTS + place, (held) => held ?? { fingerprint, id });
  if (first.id === id) await deleteExpired(bucket, place.slice(0, SWEPT_DIGITS));
  if (first.fingerprint === fingerprint) return first.id;
  throw keyReused();
}

export function keyReused(): Error {
  return invalid("", "This Idempotency-Key was already used for a different request. Give each request its own key.");
}

/** With a key, a repeat gets the first answer and does nothing. */
export async function actOnce<Answer extends object>(
  bucket: R2Bucket,
  key: string | undefined,
  request: Content[],
  act: () => Promise<Answer>,
): Promise<Answer> {
  if (key === undefined) return act();
  const place = `${RECEIPTS}${await receiptFor(bucket, key, ...request)}/answer`;
  const answer = (await (await bucket.get(place))?.json<Answer>()) ?? (await act());
  return replace<Answer>(bucket, place, (first) => first ?? answer);
}

async function deleteExpired(bucket: R2Bucket, digits: string): Promise<void> {
  const { objects } = await bucket.list({ prefix: RECEIPTS + digits });
  const expired = objects.filter(({ uploaded }) => Date.now() - uploaded.getTime() > KEPT_MS).map(({ key }) => key);
  await deleteKeys(bucket, expired);
}

async function digestOf(content: Content): Promise<string> {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  return hexOf(await crypto.subtle.digest("SHA-256", bytes));
}

export function hexOf(digest: ArrayBuffer): string {
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0"))
    .join("")
    .slice(0, DIGEST_DIGITS);
}
