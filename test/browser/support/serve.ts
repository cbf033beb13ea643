import type { TestProject } from "vitest/node";
import { startServer } from "../../support/server.ts";

declare module "vitest" {
  interface ProvidedContext {
    worker: { url: string; key: string };
  }
}

/** Starts the built worker once for all the browser tests. */
export default async function serve(project: TestProject) {
  const { url, key, stop } = await startServer();
  project.provide("worker", { url, key });
  return stop;
}
