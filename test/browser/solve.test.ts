import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { visit } from "./support/browser.ts";
import { card, expectText, figure, fontsLoaded, percentages } from "./support/playground.ts";

const bars = (page: Page) => expect.poll(() => percentages(card(page, "Distribution")));
const entropy = (page: Page) => expectText(figure(card(page, "Distribution"), "Entropy"));
const constraint = (page: Page, number: number) => page.getByRole("group", { name: `Constraint ${number}` });

/** The slider is off until the engine has told its range. */
async function visitSlider() {
  const { page } = await visit("#solve");
  const slider = page.getByRole("slider", { disabled: false });
  await slider.waitFor();
  await bars(page).toHaveLength(4);
  await fontsLoaded(page);
  return { page, slider };
}

test("opens on the menu whose mean price is 2.5", async () => {
  const { page } = await visit("/");
  await bars(page).toEqual([35.5, 29.6, 24.8, 10.1]);
  await entropy(page).toMatch(/^1\.88[34] bits/);
  await expectText(card(page, "Distribution")).toContain("2.000 bits");
  await expectText(constraint(page, 1)).toContain("multiplier −0.2586");
});

test("dragging the target to the dearest price leaves no entropy", async () => {
  const { page, slider } = await visitSlider();
  await slider.hover();
  await page.mouse.down();
  await page.mouse.move(900, 400, { steps: 40 });
  await page.mouse.up();
  await bars(page).toEqual([0, 0, 0, 100]);
  await entropy(page).toBe("0.000 bits");
  expect(await page.getByLabel("Target", { exact: true }).inputValue()).toBe("8");
});

test("the bars follow a drag even when each move comes before the last one's answer", async () => {
  const { page } = await visitSlider();
  // All three targets are set within one task, before any answer can arrive.
  const drawn = await page.evaluate(async () => {
    const slider = document.querySelector("[type=range]") as HTMLInputElement;
    const entropy = document.querySelector("dd") as HTMLElement;
    const seen: string[] = [];
    new MutationObserver(() => seen.push(entropy.textContent)).observe(entropy, { subtree: true, characterData: true });
    for (const target of [1, 3.5, 8]) {
      slider.valueAsNumber = target;
      slider.dispatchEvent(new Event("input"));
      for (let turn = 0; turn < 20; turn++) await Promise.resolve();
    }
    while (seen.length < 3) await new Promise(requestAnimationFrame);
    return seen;
  });
  expect(drawn).toEqual(["0.000 bits", "2.000 bits", "0.000 bits"]);
});

test("the keyboard moves the target to where the entropy meets its bound", async () => {
  const { page, slider } = await visitSlider();
  await slider.focus();
  for (let step = 0; step < 20; step++) await page.keyboard.press("ArrowRight");
  await bars(page).toEqual([25, 25, 25, 25]);
  await entropy(page).toBe("2.000 bits");
});

test("a conflict marks its constraints with their attainable ranges, and no other", async () => {
  const { page } = await visit("#solve");
  await page.getByRole("radio", { name: "Conflict" }).check();
  await page.getByRole("button", { name: "Add constraint" }).click();
  // Tofu 40% of the time costs at least 0.4 * 8 + 0.6 * 1; a mean of 2.5 allows it at most 1.5 / 7.
  await expectText(constraint(page, 1)).toContain("Attainable: 3.8 to 8");
  await expectText(constraint(page, 2)).toContain("Attainable: 0 to 0.2143");
  await expectText(page.getByRole("alert")).toContain("The targets cannot all hold");
  await expect.poll(() => page.locator("[aria-invalid=true]").count()).toBe(2);
  await expect.poll(() => page.locator("line.attainable").count()).toBe(2);

  await constraint(page, 1).getByLabel("Target", { exact: true }).fill("4");
  await page.getByRole("alert").waitFor({ state: "detached" });
  await expect.poll(async () => (await percentages(card(page, "Distribution")))[3]).toBe(40);
});

test("outcomes can be added, edited and removed", async () => {
  const { page } = await visit("#solve");
  await page.getByRole("button", { name: "Remove constraint 1" }).click();
  await page.getByRole("button", { name: "Add outcome" }).click();
  await page.getByLabel("item of outcome 5").fill("<b>soup</b>");
  await bars(page).toEqual([20, 20, 20, 20, 20]);
  await card(page, "Distribution").getByText("<b>soup</b>").waitFor();

  for (let left = 5; left > 2; left--) await page.getByRole("button", { name: "Remove outcome 1" }).click();
  await bars(page).toEqual([50, 50]);
  await entropy(page).toBe("1.000 bits");
});

test("a misspelt column is reported at its constraint, in the API's words", async () => {
  const { page } = await visit("#solve");
  await page.getByLabel("Expression").fill("prise");
  await expectText(page.getByRole("alert")).toMatch(/"prise".*"price"/s);
  expect(await page.getByLabel("Expression").getAttribute("aria-invalid")).toBe("true");
});

test("a target can be typed through a value that is already a number", async () => {
  const { page } = await visit("#solve");
  const target = page.getByLabel("Target", { exact: true });
  await target.clear();
  await target.pressSequentially("3.05");
  await expectText(constraint(page, 1)).toContain("Achieved 3.05,");
});
