import { expect, test } from "vitest";
import { readDataset } from "../../../sdk/tables/dataset.ts";
import { readTable } from "../../../sdk/tables/read.ts";
import { addHash, countOf, noneDistinct } from "../../../shared/classifier/distinct.ts";
import { guessKinds } from "../../../shared/classifier/guesses.ts";
import { mix } from "../../../shared/random.ts";
import { datasetOf } from "../../../shared/table/table.ts";
import { Host } from "../../../shared/work/host.ts";
import { NO_LIMITS } from "../../../shared/work/limits.ts";
import { ready, runNow } from "../../../shared/work/task.ts";
import { runInterrupted } from "../../support/interrupted.ts";
import { range, refusalOf } from "./support.ts";

const ROWS = 6000;
const word = (i) => range(6, (j) => "abcdefghijklmnop"[mix(7 * i + j) % 16]).join("");

/** Each looks like something else in any one part, or in most. */
const COLUMNS = {
  customer_id: [(i) => i % 1000, { kind: "category" }],
  product: [(i) => `P-${i % 1000}`, { kind: "category" }],
  town: [(i) => `${word(i % 1000)} upon`, { kind: "category" }],
  wave: [(i) => i % 2000, { kind: "number" }],
  created_at: [(i) => 1.7e9 + (i % 1000), { kind: "number" }],
  store_id: [(i) => (i === 700 ? 0.5 : i % 7), { kind: "number" }],
  twice: [(i) => (i === 5000 ? 3 : 1.25 * (i - (i % 4)) + (i % 4)), { kind: "number" }],
  shuffled: [(i) => (i * 1237) % ROWS, { kind: "number", useless: "a row counter" }],
  ref: [(i) => (i % 50 ? "" : `T-${i}`), { kind: "category", useless: "an identifier" }],
  remark: [(i) => `the parcel came late and was ${word(Math.floor(i / 100))}`, { kind: "text" }],
};

const names = Object.keys(COLUMNS);
const lines = range(ROWS, (i) => names.map((name) => COLUMNS[name][0](i)).join());
const csv = `${names.join()}\n${lines.join("\n")}\n`;

function* inParts(stretch, host) {
  const bytes = new TextEncoder().encode(csv);
  const read = (offset, length) => ready(bytes.slice(offset, offset + length));
  return yield* readDataset({ size: bytes.length, read, stretch }, { path: "data" }, host);
}

function* guessesOf(data, host) {
  const guesses = yield* guessKinds(data, [...names.keys()], false, host);
  return Object.fromEntries(Array.from(guesses, ([index, guess]) => [names[index], guess]));
}

const expected = Object.fromEntries(names.map((name) => [name, COLUMNS[name][1]]));

test("a request judges each column by all its rows", () => {
  const host = new Host();
  expect(runNow(guessesOf(datasetOf(runNow(readTable(csv, { path: "data" }, host))), host))).toEqual(expected);
});

test.each([20_000, 70_000])("so does a job, in parts of %i bytes", (stretch) => {
  const { result, stops } = runInterrupted(function* (host) {
    return yield* guessesOf(yield* inParts(stretch, host), host);
  });
  expect(stops).toBeGreaterThan(10);
  expect(result).toEqual(expected);
});

test("what a job remembers of its columns counts against its memory", () => {
  const data = runNow(inParts(70_000, new Host()));
  const host = new Host({ limits: { ...NO_LIMITS, memory: 50_000 } });
  expect(refusalOf(() => runNow(guessesOf(data, host))).message).toMatch(/columns' kinds/);
});

test.each([0, 1, 60, 3000, 40_000, 45_000, 100_000, 2_000_000])("%i different hashes are counted", (count) => {
  const distinct = noneDistinct();
  for (let i = 0; i < 2 * count; i++) addHash(distinct, mix(i >> 1));
  expect(Math.abs(countOf(distinct) - count)).toBeLessThanOrEqual(0.035 * count);
});
