import { Hono } from "hono";
import { named, paged, putModelRequest } from "../../sdk/contracts/stored.ts";
import { validate } from "../../sdk/contracts/validate.ts";
import { givenModel } from "../../sdk/operations/given-model.ts";
import { documentSize } from "../../shared/classifier/bytes.ts";
import { documentOf } from "../../shared/classifier/document.ts";
import type { App } from "../env.ts";
import { route } from "../http/route.ts";
import { deleteModel, listModels } from "../storage/models.ts";
import { loadStored, noSuchModel, store } from "./stored-model.ts";

export const modelRoutes: App = new Hono();

modelRoutes.get(
  "/v1/models",
  route("key", async (call) => {
    const { cursor } = validate(paged, call.context.req.query());
    return call.json({ ...(await listModels(call.env.STORE, cursor)), warnings: [] });
  }),
);

modelRoutes.get(
  "/v1/models/:name",
  route("key", async (call) => {
    const { info, model } = await call.run(loadStored(call, call.context.req.param("name") ?? "", "name"));
    await call.run(call.host.claim(documentSize(model), "the model's document"));
    return call.json({ ...info, model: documentOf(model), warnings: [] });
  }),
);

modelRoutes.put(
  "/v1/models/:name",
  route("key", async (call) => {
    const { name } = validate(named, call.context.req.param());
    const request = await call.read(putModelRequest);
    const model = await call.run(givenModel(request.model, undefined, call.host));
    const version = await call.run(store(call, model, name, request.public));
    return call.json({ name, version, warnings: [] });
  }),
);

modelRoutes.delete(
  "/v1/models/:name",
  route("key", async (call) => {
    const { name } = validate(named, call.context.req.param());
    if (!(await deleteModel(call.env.STORE, name))) throw noSuchModel(call, name);
    return call.json({ name, warnings: [] });
  }),
);
