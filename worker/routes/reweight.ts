import { Hono } from "hono";
import { reweightRequest } from "../../sdk/contracts/distribution.ts";
import { reweight, reweightAsCsv } from "../../sdk/operations/reweight.ts";
import type { App } from "../env.ts";
import { route } from "../http/route.ts";

export const reweightRoutes: App = new Hono();

reweightRoutes.post(
  "/v1/reweight",
  route("anyone", async (call) => {
    const request = await call.read(reweightRequest);
    if (call.wantsCsv) return call.csv(await call.run(reweightAsCsv(request, call.host)));
    return call.json(await call.run(reweight(request, call.host)));
  }),
);
