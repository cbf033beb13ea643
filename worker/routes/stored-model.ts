// What the routes that name a stored model have in common.
import { storedName } from "../../sdk/contracts/parts.ts";
import { wait } from "../../sdk/run.ts";
import { modelSize, modelToBytes } from "../../shared/classifier/bytes.ts";
import type { Model } from "../../shared/classifier/model.ts";
import { quote } from "../../shared/phrases.ts";
import { invalid } from "../../shared/refusal.ts";
import type { Task } from "../../shared/work/task.ts";
import type { Call } from "../http/call.ts";
import { HttpProblem } from "../http/problem.ts";
import { type Loaded, modelCache } from "../storage/model-cache.ts";
import { saveModel } from "../storage/models.ts";

const REFERENCE = /^([^@]*)(?:@([1-9]\d{0,8}))?$/;

/** The model that "name" or "name@version" means to this caller. */
export function* loadStored(call: Call, reference: string, path: string): Task<Loaded> {
  const [, name, version] = REFERENCE.exec(reference) ?? [];
  if (!storedName.safeParse(name).success) {
    throw invalid(path, `${quote(reference)} does not name a stored model. Write "name" or "name@3".`);
  }
  const wanted = { name, version: version ? Number(version) : undefined, publicOnly: !call.hasKey };
  const loaded = yield* modelCache.load(call.env.STORE, wanted, call.host);
  if (!loaded) throw noSuchModel(call, reference);
  return loaded;
}

/** Stores a model as the next version of `name`, and returns that version's number. */
export function* store(call: Call, model: Model, name: string, isPublic: boolean | undefined): Task<number> {
  yield* call.host.claim(modelSize(model), "the model's bytes");
  const bytes = modelToBytes(model);
  return yield* wait(saveModel(call.env.STORE, { name, bytes, public: isPublic, once: call.idempotencyKey }));
}

/** Without the key, a private model and an absent one get the same answer. */
export function noSuchModel(call: Call, reference: string): HttpProblem {
  return new HttpProblem(
    "not_found",
    call.hasKey
      ? `There is no stored model ${quote(reference)}. GET /v1/models lists those that there are.`
      : "There is no public model of that name and version. A private one needs the key.",
  );
}

/** `path` is that of "public". */
export function refusePublicWithoutName(request: { name?: string; public?: boolean } | undefined, path: string): void {
  if (request?.public === undefined || request.name !== undefined) return;
  throw invalid(path, '"public" is for a stored model. Give it a "name".');
}
