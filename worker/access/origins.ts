// Any page may call without the key. Only the worker's own pages, and those that the owner lists, may send it.
import type { Env } from "../env.ts";

const PREFLIGHT_SECONDS = "7200";

export const CORS_HEADERS = {
  "access-control-allow-origin": "*",
  "access-control-expose-headers": "x-request-id, x-warnings, retry-after",
};

export function maySendKey(origin: string, request: Request, env: Env): boolean {
  if (origin === new URL(request.url).origin) return true;
  const listed = (env.KEY_ORIGINS ?? "").split(",").map((entry) => URL.parse(entry.trim())?.origin);
  return origin !== "null" && listed.includes(origin);
}

/** Allows the headers that the page asks for, less the key where it may not send it. */
export function preflightHeaders(request: Request, env: Env): Record<string, string> {
  const trusted = maySendKey(request.headers.get("origin") ?? "null", request, env);
  const asked = (request.headers.get("access-control-request-headers") ?? "").toLowerCase().split(",");
  const allowed = asked.map((name) => name.trim()).filter((name) => trusted || name !== "authorization");
  return {
    "access-control-allow-methods": "GET, POST, PUT, DELETE",
    "access-control-allow-headers": allowed.join(", "),
    "access-control-max-age": PREFLIGHT_SECONDS,
    vary: "origin, access-control-request-headers",
  };
}
