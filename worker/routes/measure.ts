import { Hono } from "hono";
import { measureRequest } from "../../sdk/contracts/information.ts";
import { measure } from "../../sdk/operations/measure.ts";
import type { App } from "../env.ts";
import { route } from "../http/route.ts";

export const measureRoutes: App = new Hono();

measureRoutes.post(
  "/v1/measure",
  route("anyone", async (call) => call.json(await call.run(measure(await call.read(measureRequest), call.host)))),
);
