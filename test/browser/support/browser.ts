import { execFileSync } from "node:child_process";
import { type Browser, type BrowserContextOptions, chromium, type Page, type Request } from "playwright-core";
import { afterAll, beforeAll, expect, inject, onTestFinished } from "vitest";
import { Maxent } from "../../../sdk/index.ts";

export const worker = inject("worker");
export const client = new Maxent({ baseUrl: worker.url, apiKey: worker.key });

const QUIET_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** A violation that the page catches, such as a probe of eval, reaches the console only through this. */
const REPORT_VIOLATIONS = `addEventListener("securitypolicyviolation", (event) =>
  console.error("Policy violation:", event.violatedDirective, event.blockedURI));`;

/** The server closes an idle connection, and may do so just as it is used again. */
const RESET_RETRIES = 2;

let browser: Browser;

beforeAll(async () => {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: QUIET_FLAGS });
});

afterAll(() => browser?.close());

export interface Visit {
  page: Page;
  /** Every request of the page and its Web Workers. */
  requests: Request[];
  /** Errors and policy violations. Any that a test leaves here fail it. */
  faults: string[];
}

/** Opens a view of the playground, such as "#solve", or any URL, in a fresh profile. */
export async function visit(address: string, options: BrowserContextOptions = {}): Promise<Visit> {
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
  await context.addInitScript(REPORT_VIOLATIONS);
  await context.route("**/engine.js", async (route) => {
    const response = await route.fetch({ maxRetries: RESET_RETRIES });
    await route.fulfill({ response, body: REPORT_VIOLATIONS + (await response.text()) });
  });

  const page = await context.newPage();
  const requests: Request[] = [];
  const faults: string[] = [];
  context.on("request", (request) => requests.push(request));
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("console", (message) => {
    if (["error", "warning"].includes(message.type())) faults.push(message.text());
  });
  onTestFinished(async () => {
    // A short test can end while the engine is still loading, and closing breaks that off.
    const seen = [...faults];
    await context.unrouteAll({ behavior: "ignoreErrors" });
    await context.close();
    expect(seen).toEqual([]);
  });

  await page.goto(new URL(address, worker.url).href);
  return { page, requests, faults };
}

/** Takes the one line in which the browser reports a refused call. It may come after the page has the answer. */
export async function expectRefusalLogged(faults: string[], status: number): Promise<void> {
  await expect.poll(() => faults).toEqual([expect.stringContaining(String(status))]);
  faults.pop();
}
