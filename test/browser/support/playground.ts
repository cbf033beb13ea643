// What a visitor does in the playground, and what they read there.
import { readFile } from "node:fs/promises";
import type { Locator, Page, Request } from "playwright-core";
import { expect } from "vitest";
import { worker } from "./browser.ts";

export interface Upload {
  name: string;
  content: string | Buffer;
}

export function card(page: Page, title: string): Locator {
  return page.getByRole("region", { name: title, exact: true });
}

/** Follows a link of the masthead, and waits until its view is the one on screen. */
export async function openView(page: Page, name: string): Promise<void> {
  const link = page.getByRole("link", { name });
  await link.click();
  await link.and(page.locator("[aria-current=page]")).waitFor();
}

/** Text moves when its font arrives, so this comes before any place on screen is measured. */
export async function fontsLoaded(page: Page): Promise<void> {
  await page.evaluate(() => document.fonts.ready.then(() => {}));
}

/** Waits for an assertion on an element's text. */
export function expectText(locator: Locator) {
  return expect.poll(() => locator.innerText());
}

/** The value of a headline figure, such as "Accuracy". */
export function figure(within: Locator, name: string): Locator {
  return within.locator(`dt:text-is("${name}") + dd`);
}

/** The percentages written on a chart. */
export async function percentages(chart: Locator): Promise<number[]> {
  const labels = await chart.locator('[aria-label="text"] text').allTextContents();
  return labels.map(parseFloat);
}

export async function choose(page: Page, { name, content }: Upload): Promise<void> {
  const input = card(page, "Data").locator("input[type=file]");
  await input.setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(content) });
}

export async function drop(page: Page, { name, content }: Upload): Promise<void> {
  await card(page, "Data").getByText("rows").waitFor();
  const dataTransfer = await page.evaluateHandle(
    ({ name, bytes }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    { name, bytes: [...Buffer.from(content)] },
  );
  await page.getByRole("heading", { level: 1 }).dispatchEvent("drop", { dataTransfer });
}

export async function download(page: Page, button: string): Promise<{ name: string; text: string }> {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: button }).click()]);
  return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
}

/** The requests that could carry anything away: all but plain downloads of the playground's own files. */
export function outgoing(requests: Request[]): string[] {
  const ownFile = /^\/((main|engine)\.js|style\.css|icon\.svg|(hashed|samples)\/[\w.-]+)?$/;
  return requests
    .filter((request) => request.method() !== "GET" || !ownFile.test(request.url().replace(worker.url, "")))
    .map((request) => `${request.method()} ${request.url().replace(worker.url, "")}`);
}
