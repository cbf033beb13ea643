import { modelSize } from "../../shared/classifier/bytes.ts";
import { modelFromDocument } from "../../shared/classifier/document.ts";
import type { Model } from "../../shared/classifier/model.ts";
import { quote } from "../../shared/phrases.ts";
import { invalid } from "../../shared/refusal.ts";
import type { Host } from "../../shared/work/host.ts";
import { checkLimit } from "../../shared/work/limits.ts";
import type { Task } from "../../shared/work/task.ts";

const WORK_PER_BYTE = 5;

/** The model of a request: its document, or the `stored` one that its name stands for. */
export function* givenModel(given: unknown, stored: Model | undefined, host: Host): Task<Model> {
  if (stored) return stored;
  if (typeof given === "string") {
    const advice = "Pass the model document, or call a server.";
    throw invalid("model", `${quote(given)} is the name of a stored model, and local mode has no store. ${advice}`);
  }
  const model = modelFromDocument(given);
  checkLimit(host.limits, "classes", model.classes.length, "classes", "model");
  const bytes = modelSize(model);
  yield* host.claim(bytes, "the model");
  yield* host.spend(WORK_PER_BYTE * bytes);
  return model;
}
