// Runs the code that the playground shows, as someone would who pasted it.
import { execFile } from "node:child_process";
import { mkdir, mkdtemp, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Page } from "playwright-core";
import { describe, expect, onTestFinished, test } from "vitest";
import { visit } from "./support/browser.ts";
import { card, choose, expectText, percentages, type Upload } from "./support/playground.ts";

/** A folder with the package installed in it, and the visitor's file. */
async function folderWith(file?: Upload): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "pasted-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await mkdir(join(folder, "node_modules"));
  await symlink(process.cwd(), join(folder, "node_modules/maxent-edge"));
  if (file) await writeFile(join(folder, file.name), file.content);
  return folder;
}

/** What the shown code prints, and after that the CSV that it saves. */
async function runShown(page: Page, language: string, file?: Upload): Promise<string> {
  await page.getByRole("radio", { name: language }).check();
  const code = await card(page, "Code").locator("pre").innerText();
  const cwd = await folderWith(file);
  const [program, ...flags] = language === "curl" ? ["sh", "-ec"] : [process.execPath, "--input-type=module", "-e"];
  const { stdout } = await promisify(execFile)(program, [...flags, code], { cwd });
  const saved = /-o '?(.*\.csv)/.exec(code)?.[1].replaceAll("'\\''", "'");
  return stdout + (saved ? await readFile(join(cwd, saved), "utf8") : "");
}

function printedPercentages(output: string): number[] {
  return [...output.matchAll(/\b0\.\d+/g)].map(([share]) => Number((100 * Number(share)).toFixed(1)));
}

describe.each(["curl", "SDK", "Local"])("the %s code", (language) => {
  test("solves what is on screen", async () => {
    const { page } = await visit("#solve");
    await page.getByRole("radio", { name: "Conflict" }).check();
    await page.getByLabel("item of outcome 1").fill(`it's "$HOME" \\ \`id\``);
    await page.getByLabel("Target", { exact: true }).first().fill("4");
    await expectText(card(page, "Constraints")).toContain("Achieved 4,");
    const shown = await percentages(card(page, "Distribution"));
    expect(printedPercentages(await runShown(page, language)).slice(0, 4)).toEqual(shown);
  });

  test("reweights the sample, and a file with awkward names", async () => {
    const { page } = await visit("#reweight");
    await expectText(card(page, "Weights")).toContain("of 1,200");
    expect((await runShown(page, language)).match(/\d\.\d{6}/g)?.length).toBeGreaterThanOrEqual(100);

    const file = { name: "it's; a, b.csv", content: "@who,n\n__proto__,1\n__proto__,2\n__proto__,3\nO'Hare;x,4\n" };
    await choose(page, file);
    await page.getByRole("checkbox", { name: "@who" }).check();
    await page.getByLabel("Target for @who __proto__").fill("50");
    await page.getByLabel("Target for @who O'Hare;x").fill("50");
    expect((await runShown(page, language, file)).match(/0\.66666/g)).toHaveLength(3);
  });

  test("classifies the input on screen", async () => {
    const { page } = await visit("#classify");
    await page.getByRole("textbox", { name: "message" }).fill("I can't find my parcel; refund?");
    const [best] = await percentages(card(page, "Try it").getByRole("img").first());
    const output = await runShown(page, language);
    expect(printedPercentages(/probability"?: ?[\d.]+/.exec(output)?.[0] ?? output)).toEqual([best]);
  });

  test("gives the belief and the two losses", async () => {
    const { page } = await visit("#entropy");
    await card(page, "Which fruit?").getByRole("img").waitFor();
    const belief = await percentages(card(page, "Which fruit?"));
    const printed = printedPercentages(await runShown(page, language));
    expect(printed).toEqual(expect.arrayContaining([...belief, 99.7, 59.8, 96.3, 79.9]));
  });
});

test("Copy puts the code on the clipboard", async () => {
  const { page } = await visit("#solve", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByRole("button", { name: "Copy" }).click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(await page.locator("pre").innerText());
});
