import type { Env } from "../env.ts";
import { HttpProblem } from "../http/problem.ts";
import { maySendKey } from "./origins.ts";
import { chargeAnonymous, chargeWrongKey, checkNotLockedOut } from "./rate.ts";

const BEARER = /^bearer +/i;

/** Whether the request carries the right key, from a place that may send it. */
export function hasKey(request: Request, env: Env): boolean {
  const authorization = request.headers.get("authorization");
  const key = keyOf(env);
  if (authorization === null || !key) return false;
  const origin = request.headers.get("origin");
  if (origin !== null && !maySendKey(origin, request, env)) {
    throw unauthorized("Pages on this origin may not send the key. The owner lists those that may in KEY_ORIGINS.");
  }
  checkNotLockedOut(request);
  return BEARER.test(authorization) && sameInConstantTime(authorization.replace(BEARER, ""), key);
}

/** Lets in a call that lacks the right key, or refuses it. A wrong key is never taken for none. */
export async function admitWithoutKey(request: Request, env: Env, needsKey: boolean): Promise<void> {
  if (request.headers.has("authorization")) {
    await chargeWrongKey(request, env);
    throw keyNeeded(env, "The key is wrong.");
  }
  await chargeAnonymous(request, env);
  if (needsKey) throw keyNeeded(env, "This call needs the key.");
  if (env.ANONYMOUS !== "on") throw keyNeeded(env, "The owner has turned off use without the key.");
}

export function keyNeeded(env: Env, reason: string): HttpProblem {
  return unauthorized(
    keyOf(env)
      ? `${reason} Send it as the header "Authorization: Bearer KEY".`
      : `${reason} This deployment has no key yet: its owner sets one with "npx wrangler secret put MAXENT_KEY".`,
  );
}

/** A secret that was piped in may end in a line break, which no header can hold. */
function keyOf(env: Env): string | undefined {
  return env.MAXENT_KEY?.trim();
}

function unauthorized(detail: string): HttpProblem {
  return new HttpProblem("unauthorized", detail, { headers: { "www-authenticate": "Bearer" } });
}

/**
 * The time depends on the guess's length alone. `crypto.subtle.timingSafeEqual` wants equal lengths, and buffers whose
 * making is a large part of a small call.
 */
function sameInConstantTime(guess: string, key: string): boolean {
  let difference = guess.length ^ key.length;
  for (let i = 0; i < guess.length; i++) difference |= guess.charCodeAt(i) ^ key.charCodeAt(i % key.length);
  return difference === 0;
}
