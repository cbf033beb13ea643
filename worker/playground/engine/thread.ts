// The Web Worker in which local mode runs, so that no file is read on the main thread.
import { expose } from "comlink";
import { config } from "zod";
import type { LocalOptions } from "../../../sdk/local.ts";
import { type Outcome, outcomeOf } from "./problem.ts";

// Zod tries eval when a schema is made, which the content security policy would report. So this precedes the import.
config({ jitless: true });
const loading = import("./operations.ts");

export type Operations = Awaited<typeof loading>;

const running = new Map<number, AbortController>();

const thread = {
  async ready(): Promise<void> {
    await loading;
  },

  async run(
    id: number,
    name: keyof Operations,
    request: unknown,
    onProgress?: LocalOptions["onProgress"],
  ): Promise<Outcome<unknown> | undefined> {
    const controller = new AbortController();
    const { signal } = controller;
    running.set(id, controller);
    const outcome = await outcomeOf<unknown>(async () =>
      (await loading)[name](request as never, { signal, onProgress }),
    );
    running.delete(id);
    return signal.aborted ? undefined : outcome;
  },

  cancel(id: number): void {
    running.get(id)?.abort();
  },
};

export type Thread = typeof thread;

expose(thread);
