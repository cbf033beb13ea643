// What the worker says about itself. None of it needs the key or counts towards a rate limit.
import { Hono } from "hono";
import openapi from "../../sdk/generated/openapi.json" with { type: "json" };
import { preflightHeaders } from "../access/origins.ts";
import type { App } from "../env.ts";
import { Reply } from "../http/reply.ts";

export const serviceRoutes: App = new Hono();

serviceRoutes.get("/health", ({ req }) =>
  new Reply(req.raw).with('{"status":"ok","warnings":[]}', 200, "application/json"),
);

serviceRoutes.get("/openapi.json", ({ req }) =>
  new Reply(req.raw).with(JSON.stringify(openapi), 200, "application/json"),
);

serviceRoutes.options("*", ({ req, env }) =>
  new Reply(req.raw).with(null, 204, "text/plain", preflightHeaders(req.raw, env)),
);
