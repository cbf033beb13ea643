import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { seededRandom } from "../../shared/random.ts";
import { client, expectRefusalLogged, visit, worker } from "./support/browser.ts";
import { card, choose, download, drop, expectText, figure, outgoing, percentages } from "./support/playground.ts";

const train = (page: Page) => page.getByRole("button", { name: "Train", exact: true }).click();
const probabilities = (page: Page) => percentages(card(page, "Try it").getByRole("img").first());

/** Rows whose class follows their size. */
function sizedRows(rows: number, classes: number): string {
  const random = seededRandom(1);
  const lines = Array.from({ length: rows }, (_, row) => {
    const kind = row % classes;
    return `kind ${kind},${(kind + 1.5 * random()).toFixed(3)},${random() < 0.5 ? "red" : "blue"}`;
  });
  return ["kind,size,colour", ...lines].join("\n");
}

test("opens on a trained model whose probabilities and reasons follow the typing", async () => {
  const { page } = await visit("#classify");
  await page.getByRole("textbox", { name: "message" }).fill("I forgot my password");
  await expectText(card(page, "Try it")).toMatch(/Reasons for account.*password/s);
  await page.getByRole("textbox", { name: "message" }).fill("my card was charged twice");
  await expectText(card(page, "Try it")).toContain("Reasons for billing");
  expect((await probabilities(page)).reduce((sum, share) => sum + share)).toBeCloseTo(100, 0);
});

test("the confusion matrix adds up to the rows and the accuracy shown", async () => {
  const { page } = await visit("#classify");
  const scores = card(page, "Scores");
  const accuracy = parseFloat(await figure(scores, "Accuracy").innerText());
  const rows = Number(/On (\d+) held-out/.exec(await scores.innerText())?.[1]);
  const matrix = scores.getByRole("img", { name: "Confusion matrix" });
  const cells = (await matrix.locator('[aria-label="text"] text').allTextContents()).map(Number);
  const right = cells.sort((a, b) => b - a).slice(0, 4);

  expect(accuracy).toBeGreaterThan(75);
  expect(cells.reduce((sum, cell) => sum + cell)).toBe(rows);
  expect((100 * right.reduce((sum, cell) => sum + cell)) / rows).toBeCloseTo(accuracy, 1);
  expect(await scores.getByRole("img", { name: "Calibration" }).locator("circle").count()).toBeGreaterThan(2);
});

test("a dropped file trains a model that is downloaded, and only storing it sends anything", async () => {
  const { page, requests, faults } = await visit("#classify");
  await drop(page, { name: "sizes.csv", content: sizedRows(300, 3) });
  await expectText(card(page, "Data")).toContain("300 rows");
  await page.getByLabel("Label to predict").selectOption({ label: "kind" });
  await train(page);
  await card(page, "Try it").getByRole("textbox", { name: "size" }).fill("2.125");
  await card(page, "Try it").getByRole("combobox", { name: "colour" }).selectOption({ label: "red" });
  const shown = await probabilities(page);
  const { name, text } = await download(page, "Download model");
  expect(name).toBe("sizes-model.json");
  expect(outgoing(requests)).toEqual([]);

  await page.getByLabel("Name", { exact: true }).fill("sizes");
  await page.getByLabel("API key").fill("not-the-key");
  await page.keyboard.press("Enter");
  await expectText(card(page, "Keep it").getByRole("alert")).toContain("This call needs the key");
  await expectRefusalLogged(faults, 401);

  await page.getByLabel("API key").fill(worker.key);
  await page.getByRole("button", { name: "Store" }).click();
  await expectText(card(page, "Keep it")).toContain("Stored as sizes@1");
  expect(outgoing(requests)).toEqual(["PUT /v1/models/sizes", "PUT /v1/models/sizes"]);
  expect(requests.findLast((request) => request.method() === "PUT")?.postDataJSON()).toEqual({
    model: JSON.parse(text),
  });

  const { predictions } = await client.classify({ model: "sizes", inputs: [{ size: 2.125, colour: "red" }] });
  expect(shown).toEqual(predictions[0].ranking.map(({ probability }) => Number((100 * probability).toFixed(1))));
});

test("long training shows its progress, leaves the page usable, and can be cancelled", async () => {
  const { page } = await visit("#classify");
  await choose(page, { name: "large.csv", content: sizedRows(300_000, 60) });
  await expectText(card(page, "Data")).toContain("300,000 rows");
  await page.getByLabel("Label to predict").selectOption({ label: "kind" });
  // The page itself presses Cancel once the bar has moved, so that training cannot end before the press arrives.
  await card(page, "Training").evaluate((training) => {
    const watcher = new MutationObserver(() => {
      if (!(Number(training.querySelector("progress")?.value) > 0.05)) return;
      watcher.disconnect();
      const button = training.querySelector("button") as HTMLButtonElement;
      training.dataset.pressed = button.textContent;
      button.click();
    });
    watcher.observe(training, { subtree: true, attributes: true, childList: true });
  });
  await train(page);
  await expect.poll(() => card(page, "Training").getAttribute("data-pressed")).toBe("Cancel");
  await page.getByRole("progressbar", { name: "Training" }).waitFor({ state: "detached" });
  expect(await card(page, "Scores").count()).toBe(0);

  await page.getByRole("button", { name: "Back to the sample" }).click();
  await expectText(card(page, "Scores")).toContain("billing");
});

test("many classes give a list of the commonest mistakes, and a new label drops the model", async () => {
  const { page } = await visit("#classify");
  await choose(page, { name: "many.csv", content: sizedRows(600, 12) });
  await expectText(card(page, "Data")).toContain("many.csv 600 rows");
  await page.getByLabel("Label to predict").selectOption({ label: "kind" });
  await train(page);
  await expectText(card(page, "Scores").getByRole("table")).toMatch(/kind \d+\s+kind \d+\s+\d+/);

  await page.getByLabel("Label to predict").selectOption({ label: "colour" });
  await card(page, "Scores").waitFor({ state: "detached" });
  expect(await card(page, "Keep it").count()).toBe(0);
});

test("a label with one class and a word for a number are refused in place", async () => {
  const { page } = await visit("#classify");
  await card(page, "Try it").getByRole("textbox", { name: "days_since_order" }).fill("soon");
  await expectText(card(page, "Try it").getByRole("alert")).toContain("days_since_order");

  await choose(page, { name: "one.csv", content: "x,label\n1,a\n2,a\n" });
  await expectText(card(page, "Data")).toContain("2 rows");
  await train(page);
  await expectText(card(page, "Training").getByRole("alert")).toContain("class");
});
