import { Hono } from "hono";
import * as z from "zod";
import { classifyRequest, evaluateRequest, trainRequest } from "../../sdk/contracts/classifier.ts";
import { classify, classifyAsCsv } from "../../sdk/operations/classify.ts";
import { evaluate } from "../../sdk/operations/evaluate.ts";
import { train, trainModel } from "../../sdk/operations/train.ts";
import type { App } from "../env.ts";
import { route } from "../http/route.ts";
import { loadStored, refusePublicWithoutName, store } from "./stored-model.ts";

const compiledClassifyRequest = z.compile(classifyRequest);

export const classifierRoutes: App = new Hono();

classifierRoutes.post(
  "/v1/train",
  route("anyone", async (call) => {
    const request = await call.read(trainRequest);
    const { name } = request;
    if (name === undefined) {
      refusePublicWithoutName(request, "public");
      return call.json(await call.run(train(request, call.host)));
    }
    call.requireKey("Storing a model needs the key.");
    const trained = await call.run(trainModel(request, call.host));
    const version = await call.run(store(call, trained.model, name, request.public));
    return call.json({ ...trained, model: `${name}@${version}` });
  }),
);

classifierRoutes.post(
  "/v1/classify",
  route("anyone", async (call) => {
    const request = await call.read(compiledClassifyRequest);
    const stored =
      typeof request.model === "string" ? await call.run(loadStored(call, request.model, "model")) : undefined;
    if (call.wantsCsv) return call.csv(await call.run(classifyAsCsv(request, call.host, stored?.model)));
    const { predictions, warnings } = await call.run(classify(request, call.host, stored?.model));
    return call.json({ predictions, model: stored && `${stored.info.name}@${stored.info.version}`, warnings });
  }),
);

classifierRoutes.post(
  "/v1/evaluate",
  route("anyone", async (call) => {
    const request = await call.read(evaluateRequest);
    if (typeof request.model !== "string") return call.json(await call.run(evaluate(request, call.host)));
    call.requireKey("Evaluating a stored model needs the key, even a public one.");
    const { model } = await call.run(loadStored(call, request.model, "model"));
    return call.json(await call.run(evaluate(request, call.host, model)));
  }),
);
