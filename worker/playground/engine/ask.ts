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

interface AskOptions extends LocalOptions {
  /** Milliseconds to wait first. */
  delay?: number;
}

/** Runs an operation of local mode on the engine's thread. It never rejects, and gives nothing if it was cut short. */
export async function ask<Name extends OperationName>(
  name: Name,
  request: RequestOf<Name>,
  { signal, onProgress, delay }: AskOptions = {},
): Promise<Outcome<AnswerOf<Name>> | undefined> {
  const id = calls++;
  try {
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    await started;
    if (signal?.aborted) return undefined;
    signal?.addEventListener("abort", () => thread.cancel(id));
    return (await thread.run(id, name, request, onProgress && proxy(onProgress))) as
      | Outcome<AnswerOf<Name>>
      | undefined;
  } catch (error) {
    return { problem: problemFrom(error) };
  }
}
