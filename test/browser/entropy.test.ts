import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { FRUIT_NAMES, FRUITS, START, TABLE } from "../../worker/playground/samples/reaches.ts";
import { visit } from "./support/browser.ts";
import { card, expectText, fontsLoaded, percentages } from "./support/playground.ts";

const SURE = 90;

function beliefIn(page: Page, fruit: string) {
  return expect.poll(async () => (await percentages(card(page, "Which fruit?")))[FRUIT_NAMES.indexOf(fruit)]);
}

/** Where the table is, once the view is whole and nothing will move it. */
async function tableBox(page: Page) {
  await beliefIn(page, "apple").toBeDefined();
  await card(page, "Two losses disagree").getByRole("table").waitFor();
  await fontsLoaded(page);
  return page.getByRole("application").boundingBox();
}

test("opens part of the way to the apple", async () => {
  const { page } = await visit("#entropy");
  await beliefIn(page, "apple").toBeGreaterThan(50);
  await beliefIn(page, "apple").toBeLessThan(SURE);
});

test.each(FRUIT_NAMES)("moving the pointer towards the %s makes it the belief", async (fruit) => {
  const { page } = await visit("#entropy");
  const box = await tableBox(page);
  const moveTo = ({ x, y }, steps) =>
    page.mouse.move(box.x + (x * box.width) / TABLE.width, box.y + (y * box.height) / TABLE.height, { steps });
  await moveTo(START, 1);
  await beliefIn(page, fruit).toBeLessThan(50);
  await moveTo({ x: 0.2 * START.x + 0.8 * FRUITS[fruit].x, y: 0.2 * START.y + 0.8 * FRUITS[fruit].y }, 20);
  await beliefIn(page, fruit).toBeGreaterThan(SURE);
});

test("a finger reaches without scrolling the page", async () => {
  const { page } = await visit("#entropy", { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true });
  const { x, y, width, height } = await tableBox(page);
  const screen = await page.context().newCDPSession(page);
  for (let step = 0; step <= 10; step++) {
    const touchPoints = [{ x: x + width * (0.5 + 0.03 * step), y: y + height * (0.9 - 0.06 * step) }];
    await screen.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
  }
  await beliefIn(page, "grapes").toBeGreaterThan(SURE);
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test("the keyboard reaches too, by arrows and by a simulated reach", async () => {
  const { page } = await visit("#entropy");
  await page.getByRole("application").press("Home");
  for (let step = 0; step < 26; step++) await page.keyboard.press(step % 2 ? "ArrowUp" : "ArrowRight");
  await beliefIn(page, "grapes").toBeGreaterThan(SURE);
  await page.getByRole("button", { name: "Simulate a reach for the banana" }).press("Enter");
  await beliefIn(page, "banana").toBeGreaterThan(SURE);
});

test("entropy and cross entropy rank the two predictions in opposite order", async () => {
  const { page } = await visit("#entropy");
  const losses = card(page, "Two losses disagree").getByRole("table");
  await expectText(losses).toMatch(/Entropy\D+0\.997\s+0\.963\s+B\s+Cross entropy\D+0\.598\s+0\.799\s+A/);
});
