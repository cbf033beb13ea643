// Starts the built worker in miniflare with the bindings of wrangler.toml, for tests and benchmarks.
import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { Miniflare, type ModuleDefinition, type WorkerOptions } from "miniflare";
import { buildWorker, ROOT } from "./wrangler.ts";

const NAME = "maxent-edge";
const KEY = "test-key";

/** Only holds a socket that leads to the worker. The worker's own would lead through the router of its assets. */
const DOOR: WorkerOptions = {
  name: "door",
  modules: true,
  script: "export default {};",
  unsafeDirectSockets: [{ host: "127.0.0.1", port: 0, serviceName: NAME }],
};

export interface ServerOptions {
  /** Added to those of wrangler.toml. `MAXENT_KEY: ""` is a deployment with no key. */
  vars?: Record<string, string>;
  /** A folder in which R2 and Workflows outlive the server. */
  persist?: string;
  /** By default, any that is free. */
  port?: number;
  /** Opens the inspector. 0 takes any port that is free. */
  inspectorPort?: number;
  /** Calls a period for each address, in place of wrangler.toml's. */
  anonymousRate?: number;
  /** Gets each line that the worker logs. */
  onLog?: (line: string) => void;
  /** More workers in the same process, each at `miniflare.unsafeGetDirectURL(name)` if it has a direct socket. */
  beside?: WorkerOptions[];
}

export interface Server {
  /** As deployed: the playground's files, then the worker. */
  url: string;
  /** The worker in bare workerd, with nothing in front of it. */
  directUrl: string;
  /** The WebSocket of the worker's inspector, if one was asked for. */
  inspectorUrl?: string;
  key: string;
  /** `getR2Bucket("STORE")` gives the bucket. */
  miniflare: Miniflare;
  stop(): Promise<void>;
}

let built: Promise<string> | undefined;

/** The folder of the built worker. It is built once for each process. */
function builtWorker(): Promise<string> {
  built ??= (async () => {
    const folder = mkdtempSync(join(tmpdir(), `${NAME}-`));
    process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
    if (!existsSync(join(ROOT, "worker/playground/built"))) await import("./build-playground.ts");
    await buildWorker(folder);
    return folder;
  })();
  return built;
}

/** The built worker as miniflare takes it. The first module is index.js. */
export async function builtModules(): Promise<{ modulesRoot: string; modules: ModuleDefinition[] }> {
  const folder = await builtWorker();
  const kernels = readdirSync(folder).filter((file) => file.endsWith(".wasm"));
  const modules = ["index.js", ...kernels].map(
    (file): ModuleDefinition => ({
      type: file.endsWith(".js") ? "ESModule" : "CompiledWasm",
      path: join(folder, file),
    }),
  );
  return { modulesRoot: folder, modules };
}

export async function startServer(options: ServerOptions = {}): Promise<Server> {
  process.loadEnvFile(join(ROOT, "local.env"));
  const miniflare = new Miniflare({
    cf: false,
    host: "127.0.0.1",
    port: options.port ?? 0,
    inspectorPort: options.inspectorPort,
    defaultPersistRoot: options.persist,
    handleRuntimeStdio: (...outputs: Readable[]) => forwardLines(outputs, options.onLog),
    workers: [await workerOptions(options), DOOR, ...(options.beside ?? [])],
  });
  const { origin: url } = await miniflare.ready;
  const { origin: directUrl } = await miniflare.unsafeGetDirectURL(DOOR.name);
  const inspector = options.inspectorPort === undefined ? undefined : await miniflare.getInspectorURL();
  const inspectorUrl = inspector && `ws://${inspector.host}/core:user:${NAME}`;
  return {
    url,
    directUrl,
    inspectorUrl,
    key: options.vars?.MAXENT_KEY ?? KEY,
    miniflare,
    stop: () => miniflare.dispose(),
  };
}

async function workerOptions({ vars, anonymousRate }: ServerOptions): Promise<WorkerOptions> {
  // First, since wrangler wants the playground's folder to exist.
  const modules = await builtModules();
  const { unstable_getMiniflareWorkerOptions } = await import("wrangler");
  const configured = unstable_getMiniflareWorkerOptions(join(ROOT, "wrangler.toml")).workerOptions;
  if (anonymousRate && configured.ratelimits) configured.ratelimits.ANONYMOUS_RATE.simple.limit = anonymousRate;
  return {
    ...configured,
    name: NAME,
    ...modules,
    bindings: { ...configured.bindings, MAXENT_KEY: KEY, ...vars },
  };
}

/** Without a listener, only the worker's faults are shown. */
function forwardLines(outputs: Readable[], onLog = showFault): void {
  for (const input of outputs) createInterface({ input }).on("line", onLog);
}

function showFault(line: string): void {
  if (line.includes('"stack":')) console.error(line);
}
