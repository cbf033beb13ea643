import Papa from "papaparse";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { visit } from "./support/browser.ts";
import { card, choose, download, drop, expectText, figure, outgoing } from "./support/playground.ts";

type Row = Record<string, string>;

async function downloadedRows(page: Page): Promise<Row[]> {
  const { text } = await download(page, "Download CSV");
  return Papa.parse<Row>(text, { header: true, skipEmptyLines: true }).data;
}

function weightOf(rows: Row[]): number {
  return rows.reduce((sum, row) => sum + Number(row.final_weight.replace(",", ".")), 0);
}

const effectiveSize = (page: Page) => expectText(figure(card(page, "Weights"), "Effective size"));

test("the sample's download meets the targets on screen, and has the effective size shown", async () => {
  const { page } = await visit("#reweight");
  await expectText(card(page, "Before and after")).toContain("to 21.0%");
  const rows = await downloadedRows(page);

  expect(rows).toHaveLength(1200);
  expect(weightOf(rows.filter(({ age }) => age === "18-29")) / 1200).toBeCloseTo(0.21, 8);
  expect(weightOf(rows.filter(({ education }) => education === "degree")) / 1200).toBeCloseTo(0.36, 8);
  const squares = rows.reduce((sum, row) => sum + Number(row.final_weight) ** 2, 0);
  await effectiveSize(page).toBe(`${Math.round(1200 ** 2 / squares)} of 1,200`);
});

test("a dropped file with semicolons in Windows-1252 is reweighted without leaving the browser", async () => {
  const { page, requests } = await visit("#reweight");
  const text = "Région;Größe\nZürich;1,5\nZürich;2,5\nZürich;2,0\nGenève;4,0\n";
  await drop(page, { name: "enquête.csv", content: Buffer.from(text, "latin1") });
  await page.getByRole("checkbox", { name: "Région" }).check();
  await page.getByLabel("Target for Région Zürich").fill("50");
  await page.getByLabel("Target for Région Genève").fill("50");
  await effectiveSize(page).toBe("3 of 4");

  const rows = await downloadedRows(page);
  expect(rows.map((row) => row.Größe)).toEqual(["1,5", "2,5", "2,0", "4,0"]);
  expect(weightOf(rows.filter((row) => row.Région === "Genève"))).toBeCloseTo(2, 8);
  expect(outgoing(requests)).toEqual([]);
});

test("a download can be weighted again, and gets a column of another name", async () => {
  const { page } = await visit("#reweight");
  await choose(page, { name: "twice.csv", content: "group,final_weight\na,1\nb,3\n" });
  await page.getByRole("checkbox", { name: "group" }).check();
  await page.getByLabel("Base weight").selectOption({ label: "final_weight" });
  const rows = await downloadedRows(page);
  expect(rows.map((row) => Number(row.final_weight_2))).toEqual([expect.closeTo(2, 8), expect.closeTo(2, 8)]);
});

test("the CSV options change how a file is read", async () => {
  const { page } = await visit("#reweight");
  await choose(page, { name: "titled.csv", content: "wave,one\ngroup,size\na,1\nb,2\n" });
  await expectText(card(page, "Data")).toContain("3 rows");
  await page.getByText("CSV options").click();
  await page.getByLabel("Header row").fill("2");
  await page.getByRole("checkbox", { name: "group" }).check();
  await effectiveSize(page).toBe("2 of 2");
  await expectText(card(page, "Code")).toContain('"headerRow": 2');
});

test("a mean, a base weight and a column with gaps are all honoured", async () => {
  const { page } = await visit("#reweight");
  const lines = Array.from({ length: 30 }, (_, row) => `${row},${["a", "b", ""][row % 3]},${1 + (row % 2)}`);
  await choose(page, { name: "gaps.csv", content: ["x,the group,base", ...lines].join("\n") });
  await page.getByRole("checkbox", { name: "x", exact: true }).check();
  await page.getByRole("checkbox", { name: "the group" }).check();
  await page.getByLabel("Base weight").selectOption({ label: "base" });
  await page.getByLabel("Target for the group a").fill("60");
  await page.getByLabel("Target for the group b").fill("40");
  await page.getByLabel("Target for the mean of x").fill("17");
  await expectText(card(page, "Before and after")).toMatch(/to 17\b/);

  const rows = await downloadedRows(page);
  const inGroup = (level: string) => weightOf(rows.filter((row) => row["the group"] === level));
  expect(weightOf(rows)).toBeCloseTo(45, 8);
  expect(inGroup("a") / inGroup("b")).toBeCloseTo(1.5, 6);
  expect(rows.reduce((sum, row) => sum + Number(row.x) * Number(row.final_weight), 0) / 45).toBeCloseTo(17, 6);
});

test("targets that cannot be met are reported in place, and cannot be downloaded", async () => {
  const { page } = await visit("#reweight");
  await effectiveSize(page).toContain("of 1,200");
  await page.getByLabel("Max. ratio").fill("1.1");
  await expectText(page.getByRole("alert")).toContain("The targets cannot all hold");
  expect(await page.getByRole("button", { name: "Download CSV" }).isDisabled()).toBe(true);

  await page.getByLabel("Max. ratio").fill("2");
  await expectText(figure(card(page, "Weights"), "Spread")).toMatch(/ to 2$/);
  await page.getByLabel("Target for age 65+").fill("52");
  await expectText(page.getByRole("alert")).toContain("130");
});

test("a file that cannot be read is refused in place, and the sample comes back", async () => {
  const { page } = await visit("#reweight");
  await effectiveSize(page).toContain("of 1,200");
  await choose(page, { name: "empty.csv", content: "" });
  await expectText(card(page, "Data").getByRole("alert")).toContain("The request is not valid");
  expect(await card(page, "Weights").count()).toBe(0);

  await page.getByRole("button", { name: "Back to the sample" }).click();
  await effectiveSize(page).toContain("of 1,200");
});

test("a large file that is still being read never replaces the one opened after it", async () => {
  const { page } = await visit("#reweight");
  await choose(page, { name: "large.csv", content: "slow,n\n" + "a,1\nb,2\n".repeat(1_000_000) });
  await choose(page, { name: "small.csv", content: "quick\na\nb\n" });
  await page.getByRole("checkbox", { name: "quick" }).check();
  await effectiveSize(page).toBe("2 of 2");
  await downloadedRows(page);
  await expectText(card(page, "Data")).toContain("small.csv 2 rows");
});
