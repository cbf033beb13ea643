// Builds what the worker ships with, and serves it through wrangler with the key "dev". Arguments go to wrangler.
import { spawn } from "node:child_process";
import { WRANGLER } from "./wrangler.ts";

const PARENT_CHECK_MS = 500;

await import("./build-kernels.ts");
await import("./build-playground.ts");

const flags = ["--var", "MAXENT_KEY:dev", "--var", "LOG:all", ...process.argv.slice(2)];
const wrangler = spawn(process.execPath, [WRANGLER, "dev", ...flags], { stdio: "inherit" });

wrangler.on("exit", (code) => process.exit(code ?? 0));
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => wrangler.kill());

// npm passes a signal on to its shell, which ends without passing it further.
const parent = process.ppid;
setInterval(() => process.ppid !== parent && wrangler.kill(), PARENT_CHECK_MS);
