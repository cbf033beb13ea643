import { expect, test } from "vitest";
import { visit, worker } from "./support/browser.ts";
import { card, choose, expectText, openView, outgoing } from "./support/playground.ts";

/** Each view, and the card that shows that its example has been worked out. */
const VIEWS = { solve: "Distribution", reweight: "Weights", classify: "Scores", entropy: "Which fruit?" };
const SCREENS = { wide: { width: 1280, height: 900 }, narrow: { width: 360, height: 740 } };
const MARKUP = "<img src=x onerror=alert(1)>";

const looks = Object.keys(SCREENS).flatMap((screen) =>
  (["light", "dark"] as const).map((scheme) => ({ screen, scheme })),
);

test.each(looks)("every view fits a $screen screen in $scheme colours", async ({ screen, scheme }) => {
  const isMobile = screen === "narrow";
  const { page, requests } = await visit("/", {
    viewport: SCREENS[screen],
    colorScheme: scheme,
    isMobile,
    hasTouch: isMobile,
  });
  for (const [view, title] of Object.entries(VIEWS)) {
    await openView(page, view);
    await card(page, title).getByRole("img").first().waitFor();
    await page.screenshot({ path: `test/browser/screenshots/${view}-${screen}-${scheme}.png`, fullPage: true });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(SCREENS[screen].width);
  }
  const red = await page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  expect(red < 128).toBe(scheme === "dark");
  expect(outgoing(requests)).toEqual([]);
});

test.each(Object.entries(VIEWS))("every control of %s has a name", async (view, title) => {
  const { page } = await visit(`#${view}`);
  await card(page, title).getByRole("img").first().waitFor();
  const tree = await page.locator("main").ariaSnapshot();
  expect(tree).toMatch(/- button "/);
  expect(tree.match(/- (button|textbox|spinbutton|slider|combobox|checkbox|radio|img)\b(?! ").*/g)).toBeNull();
});

test("the page and its Web Worker are served under a policy that allows nothing inline or foreign", async () => {
  for (const path of ["/", "/engine.js"]) {
    const policy = (await fetch(worker.url + path)).headers.get("content-security-policy");
    expect(policy).toContain("default-src 'none'");
    expect(policy).not.toMatch(/'unsafe-|https?:|\*/);
  }
});

test("markup in a file's name, columns and cells stays text", async () => {
  const lines = Array.from({ length: 40 }, (_, row) => (row % 2 ? `<i>b</i>,${MARKUP}` : "__proto__,constructor"));
  const file = { name: `${MARKUP}.csv`, content: [`<u>x</u>,<b>y</b>`, ...lines].join("\n") };
  const { page, requests } = await visit("#reweight");
  await choose(page, file);
  await page.getByRole("checkbox", { name: "<u>x</u>" }).check();
  await expectText(card(page, "Before and after")).toMatch(/<u>x<\/u>.*<i>b<\/i>/s);
  await expectText(card(page, "Before and after")).toContain("__proto__");

  await openView(page, "Classify");
  await choose(page, file);
  await expectText(card(page, "Data")).toContain(`${MARKUP}.csv 40 rows`);
  await page.getByRole("button", { name: "Train", exact: true }).click();
  await card(page, "Try it").getByRole("combobox", { name: "<u>x</u>" }).selectOption({ label: "<i>b</i>" });
  await expectText(card(page, "Try it")).toContain(`Reasons for ${MARKUP}`);

  expect(await page.locator("main :is(img, b, i, u)").count()).toBe(0);
  expect(outgoing(requests)).toEqual([]);
});

test("a view keeps its work while another is open, and Back returns to it", async () => {
  const { page } = await visit("#solve");
  await page.getByLabel("Target", { exact: true }).fill("3.5");
  await page.getByRole("link", { name: "Reweight" }).press("Enter");
  await card(page, "Weights").waitFor();
  await page.goBack();
  await expectText(card(page, "Distribution")).toContain("25.0%");
});
