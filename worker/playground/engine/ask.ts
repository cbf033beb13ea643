import { proxy, wrap } from "comlink";
import type { LocalOptions } from "../../../sdk/local.ts";
import { type Outcome, problemFrom } from "./problem.ts";
import type { Operations, Thread } from "./thread.ts";

export type OperationName = keyof Operations;
export type RequestOf<Name extends OperationName> = Parameters<Operations[Name]>[0];
export type AnswerOf<Name extends OperationName> = Awaited<ReturnType<Operations[Name]>>;

const worker = new Worker("/engine.js", { type: "module" });
const thread = wrap<Thread>(worker);
const started = new Promise((resolve, reject) => {
  const fail = (): void => reject(new Error("The playground's engine could not be loaded. Reload the page."));
  worker.addEventListener("error", fail);
  thread.ready().then(resolve, fail);
});

let calls = 0;

/** Runs an operation of local mode on the engine's thread. It never rejects. */
export async function ask<Name extends OperationName>(
  name: Name,
  request: RequestOf<Name>,
  { signal, onProgress }: LocalOptions = {},
): Promise<Outcome<AnswerOf<Name>>> {
  const id = calls++;
  try {
    await started;
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => thread.cancel(id));
    return (await thread.run(id, name, request, onProgress && proxy(onProgress))) as Outcome<AnswerOf<Name>>;
  } catch (error) {
    return { problem: problemFrom(error) };
  }
}
