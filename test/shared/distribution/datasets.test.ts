import { expect, test } from "vitest";
import { reweightDataset } from "../../../sdk/operations/reweight.ts";
import { readTable } from "../../../sdk/tables/read.ts";
import { Host } from "../../../shared/work/host.ts";
import { NO_LIMITS } from "../../../shared/work/limits.ts";
import { ResumableHost } from "../../../shared/work/resumable-host.ts";
import { ready, runNow } from "../../../shared/work/task.ts";
import { runInterrupted } from "../../support/interrupted.ts";
import { expectNear, outcomeOf, range, reweight } from "./calls.ts";
import { dice, doubtfulProblem, randomProblem } from "./random-problems.ts";

function inParts(columns, parts) {
  const rows = Object.values(columns)[0].length;
  const size = Math.ceil(rows / parts);
  const tables = range(Math.ceil(rows / size), (part) => {
    const cut = Object.entries(columns).map(([name, values]) => [name, values.slice(part * size, (part + 1) * size)]);
    return runNow(readTable(Object.fromEntries(cut), { path: "data" }, new Host()));
  });
  return { path: "data", rows, names: tables[0].names, parts: tables.length, part: (index) => ready(tables[index]) };
}

function* withWeights({ summary, weights }, host) {
  const parts = [];
  for (const kept of weights) parts.push([...(yield* host.load(kept))]);
  return { ...summary, weights: parts.flat() };
}

/** Stopped and resumed, it gives the very bytes of an undisturbed run over the parts, and what one table gives. */
function expectSameAsOneTable(request, parts, every) {
  const data = inParts(request.data, parts);
  const job = (host) => reweightDataset(request, data, host);
  const undisturbed = outcomeOf(() => runInterrupted(job, { every: Infinity, finish: withWeights }).result);
  const resumed = outcomeOf(() => runInterrupted(job, { every, finish: withWeights }).result);
  expect({ ...resumed }).toEqual({ ...undisturbed });
  const whole = outcomeOf(() => reweight(request));
  expect(resumed.code).toBe(whole.code);
  if (whole.weights) expectNear(resumed.weights, whole.weights, 1e-7 * whole.total);
  return { resumed, whole };
}

test("random problems in parts, stopped at every third chance", () => {
  for (let seed = 0; seed < 36; seed++) {
    const request =
      seed % 3 === 0 ? doubtfulProblem(seed) : randomProblem(seed, seed % 3 === 1 ? "edge" : "sparse").request;
    expectSameAsOneTable(request, 3, 3);
  }
});

test("levels that differ only by case mean the same in parts as in one table", () => {
  const match = { data: { g: ["a"] }, columns: ["g"] };
  expect(expectSameAsOneTable({ data: { g: ["a", "z", "a", "Z"] }, match }, 2, 3).resumed.weights).toEqual([
    2, 0, 2, 0,
  ]);
  const constraints = [{ probability: "g == 'no'", equals: 0.5 }];
  const { resumed } = expectSameAsOneTable({ data: { g: ["No", "NO", "No", "yes"] }, constraints }, 2, 3);
  expect(resumed.message).toBe('Column "g" has "No" and "NO", and "no" could mean each. Spell them alike.');
});

const { normal, whole, pick } = dice(1);
const sampleOf = (rows) => ({
  x: range(rows, normal),
  y: range(rows, normal),
  g: range(rows, () => pick(["a", "b", "c"])),
});
const shares = { shares: "g", equals: { a: 0.5, b: 0.3, c: 0.2 } };

test("a conflict gets the same explanation", () => {
  const constraints = [{ mean: "y", min: -0.1 }, shares, { mean: "x", equals: 0.9 }];
  const { resumed, whole } = expectSameAsOneTable({ data: sampleOf(1500), constraints, bounds: { max: 2 } }, 4, 7);
  expect(whole.code).toBe("infeasible");
  expect(resumed.message).toBe(whole.message);
});

test("hundreds of levels, one of them emptied", () => {
  const data = { ...sampleOf(3000), k: range(3000, (i) => (i < 320 ? i : whole(320))) };
  const equals = Object.fromEntries(range(320, (level) => [level, level && 1 / 319]));
  expectSameAsOneTable({ data, constraints: [{ shares: "k", equals }, shares] }, 3, 5);
});

test("a table too large to copy whole is worked in pieces, in less memory and to the same weights", () => {
  const data = { ...sampleOf(90_000), w: range(90_000, () => whole(3)) };
  const emptying = { shares: "g", equals: { a: 0.6, b: 0.4, c: 0 } };
  const request = { data, weight: "w", constraints: [emptying, { mean: "x", equals: 0.1 }, { mean: "y", max: -0.1 }] };
  const [cut, uncut] = [reweight(request, new Host({ limits: { ...NO_LIMITS, memory: 9e6 } })), reweight(request)];
  expectNear(cut.weights, uncut.weights, 1e-8);
  expect(cut.warnings).toEqual(uncut.warnings);
});

test("rows that fill several blocks are read once, in memory that does not grow with them", () => {
  const request = { constraints: [shares, { mean: "x", equals: 0.1 }, { mean: "y", max: -0.1 }] };
  const part = inParts(sampleOf(60_000), 1);
  const run = (parts) => {
    const blocks = new Map();
    const store = { put: (key, block) => ready(void blocks.set(key, block)), get: (key) => ready(blocks.get(key)) };
    const used = { memory: 0, reads: 0 };
    const shouldStop = () => {
      used.memory = Math.max(used.memory, host.memory);
      return false;
    };
    const host = new ResumableHost({ store, shouldStop });
    const read = () => {
      used.reads++;
      return part.part(0);
    };
    const data = { ...part, rows: parts * part.rows, parts, part: read };
    return { ...runNow(withWeights(runNow(reweightDataset(request, data, host)), host)), ...used };
  };
  const [few, many] = [run(1), run(8)];
  expect(many.reads).toBe(8);
  expect(many.memory).toBe(few.memory);
  expectNear(many.weights.slice(-60_000), few.weights, 1e-7);
});
