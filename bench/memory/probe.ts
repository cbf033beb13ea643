// Reads an isolate's memory through workerd's inspector. The worker is the built one, with nothing added.
import { setTimeout as sleep } from "node:timers/promises";
import { fetch, type WebSocket } from "miniflare";
import type { Server } from "../../scripts/start-worker.ts";

/** In bytes, after a full collection. */
export interface Usage {
  heap: number;
  /** Array buffers, and strings kept outside the heap. */
  buffers: number;
  webAssembly: number;
  total: number;
}

interface Remote {
  objectId: string;
  value: number;
}

interface HeapUsage {
  usedSize: number;
  embedderHeapUsedSize: number;
  backingStorageSize: number;
}

const SUM_OF_MEMORIES = "function () { return this.reduce((sum, memory) => sum + memory.buffer.byteLength, 0); }";

export class Probe {
  private readonly socket: WebSocket;
  private readonly waiting = new Map<number, (answer: { result?: unknown; error?: unknown }) => void>();
  private sent = 0;
  private contextId?: number;
  private memoryPrototype?: string;

  /** The server needs an `inspectorPort`. */
  static async open({ inspectorUrl = "" }: Server): Promise<Probe> {
    const { webSocket } = await fetch(inspectorUrl.replace("ws:", "http:"), { headers: { upgrade: "websocket" } });
    if (!webSocket) throw new Error("The inspector did not open a socket.");
    const probe = new Probe(webSocket);
    await probe.ask("Runtime.enable");
    const prototype = { expression: "WebAssembly.Memory.prototype", contextId: probe.contextId };
    probe.memoryPrototype = (await probe.ask<{ result: Remote }>("Runtime.evaluate", prototype)).result.objectId;
    return probe;
  }

  private constructor(socket: WebSocket) {
    this.socket = socket;
    socket.accept();
    socket.addEventListener("message", ({ data }) => {
      const message = JSON.parse(data as string);
      if (message.method === "Runtime.executionContextCreated") this.contextId = message.params.context.id;
      this.waiting.get(message.id)?.(message);
      this.waiting.delete(message.id);
    });
  }

  /** Looking for the WebAssembly memories, which the heap's own figures leave out, also collects all garbage. */
  async sample(): Promise<Usage> {
    const objectGroup = "sample";
    const [{ objects }, usage] = await Promise.all([
      this.ask<{ objects: Remote }>("Runtime.queryObjects", { prototypeObjectId: this.memoryPrototype, objectGroup }),
      this.ask<HeapUsage>("Runtime.getHeapUsage"),
    ]);
    const sum = { objectId: objects.objectId, functionDeclaration: SUM_OF_MEMORIES, returnByValue: true };
    const [{ result }] = await Promise.all([
      this.ask<{ result: Remote }>("Runtime.callFunctionOn", sum),
      this.ask("Runtime.releaseObjectGroup", { objectGroup }),
    ]);
    const [heap, buffers] = [usage.usedSize + usage.embedderHeapUsedSize, usage.backingStorageSize];
    return { heap, buffers, webAssembly: result.value, total: heap + buffers + result.value };
  }

  /** The largest sample taken while `work` runs. Each stops the worker for a collection, so time nothing meanwhile. */
  async peakDuring<Result>(work: () => Promise<Result>, everyMs = 10): Promise<{ result: Result; peak: Usage }> {
    let peak = await this.sample();
    let running = true;
    const watch = async (): Promise<void> => {
      for (; running; await sleep(everyMs)) {
        const usage = await this.sample();
        if (usage.total > peak.total) peak = usage;
      }
    };
    const stop = (): void => {
      running = false;
    };
    const [result] = await Promise.all([work().finally(stop), watch()]);
    return { result, peak };
  }

  close(): void {
    this.socket.close();
  }

  private ask<Answer>(method: string, params?: object): Promise<Answer> {
    return new Promise((resolve, reject) => {
      this.waiting.set(++this.sent, ({ result, error }) =>
        error ? reject(new Error(`${method}: ${JSON.stringify(error)}`)) : resolve(result as Answer),
      );
      this.socket.send(JSON.stringify({ id: this.sent, method, params }));
    });
  }
}
