import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

export const WRANGLER = fileURLToPath(new URL("../node_modules/wrangler/bin/wrangler.js", import.meta.url));

/** Writes the worker into `folder` exactly as a deploy would upload it: index.js and the kernels. */
export async function buildWorker(folder: string): Promise<void> {
  const command = ["--env-file=local.env", WRANGLER, "deploy", "--dry-run", "--outdir", folder];
  await promisify(execFile)(process.execPath, command, { cwd: ROOT });
}
