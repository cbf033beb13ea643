import { describe, expect, test } from "vitest";
import { readTable } from "../../../sdk/tables/read.ts";
import { documentOf } from "../../../shared/classifier/document.ts";
import { train } from "../../../shared/classifier/train.ts";
import { Host } from "../../../shared/work/host.ts";
import { ResumableHost } from "../../../shared/work/resumable-host.ts";
import { ready, runNow } from "../../../shared/work/task.ts";
import { runInterrupted } from "../../support/interrupted.ts";
import { fit, largestGap, probabilitiesOf, randomRows, range } from "./support.ts";

function datasetOf(pieces) {
  const tables = pieces.map((rows) => runNow(readTable(rows, { path: "data" }, new Host())));
  const rows = tables.reduce((sum, table) => sum + table.rows, 0);
  return { path: "data", rows, names: tables[0].names, parts: tables.length, part: (index) => ready(tables[index]) };
}

const rows = randomRows({ rows: 300, levels: [4], classes: 3, signal: 0.5, missing: 0.05 });

test("the report's coefficients, in the columns' own units, give the model's probabilities", () => {
  for (const data of [rows, rows.filter(({ y }) => y !== "k0")]) {
    const { model, report } = fit(data, { l2: 1 });
    const byHand = data.map((row) => {
      const times = ({ column, level }) => (level === undefined ? (row[column] ?? 0) : Number(row[column] === level));
      const powers = report.intercepts.map((intercept, k) =>
        Math.exp(report.coefficients.reduce((sum, entry) => sum + times(entry) * entry.values[k], intercept)),
      );
      return powers.map((power) => power / powers.reduce((a, b) => a + b));
    });
    expect(largestGap(byHand, probabilitiesOf(model, data))).toBeLessThan(1e-12);
  }
});

test("a caller's arrays are not changed", () => {
  const data = { x: Float64Array.of(1, 5, NaN, 2), c: [..."pqpq"], y: [..."abba"] };
  const before = structuredClone(data);
  fit(data);
  expect(data).toEqual(before);
});

describe("a dataset in parts", () => {
  const sorted = rows.toSorted((a, b) => b.y.localeCompare(a.y));
  const unlabelled = [{ ...rows[0], y: null }];
  const data = datasetOf([sorted.slice(0, 70), unlabelled, sorted.slice(70, 71), sorted.slice(71)]);

  test("gives the model of the whole table", () => {
    const options = { label: "y", l2: 1, balanceClasses: true };
    const { model } = runNow(train(data, options, new Host()));
    const whole = fit(rows, options).model;
    expect(largestGap(probabilitiesOf(documentOf(model), rows), probabilitiesOf(whole, rows))).toBeLessThan(1e-4);
  });

  test("has the kinds of the whole table, though its first rows are unlike the rest", () => {
    const parts = range(10, (part) =>
      range(60, (i) => ({
        late: part === 4 ? `please call me about order ${i}` : null,
        sorted: part === 0 ? "no comment" : `the parcel ${part * 60 + i} was late`,
        ref: part === 0 ? null : `T-${part}-${i}`,
        y: i % 2,
      })),
    );
    const task = (host) => train(datasetOf(parts), { label: "y", l2: 1 }, host);
    const kinds = { late: "text", sorted: "text", ref: "ignore" };
    expect(fit(parts.flat(), { l2: 1 }).report.columns).toEqual(kinds);
    expect(runInterrupted(task, { every: 7 }).result.report.columns).toEqual(kinds);
  });

  test.each([1, 0, "auto"])("gives the same answer with l2 = %s, however often it is stopped", (l2) => {
    const task = (host) => train(data, { label: "y", l2 }, host);
    const { result, stops } = runInterrupted(task);
    expect(stops).toBeGreaterThan(20);
    expect(result).toEqual(runNow(task(new Host())));
  });

  const part = randomRows({ rows: 20_000, numbers: 2, levels: [5] });
  const tall = (copies) => datasetOf(range(copies, (n) => part.map((row) => ({ ...row, x0: row.x0 + n / 1e3 }))));

  test("that is tall is tuned on a sample, and survives being stopped", () => {
    const dataset = tall(5);
    const task = (host) => train(dataset, { label: "y" }, host);
    expect(runInterrupted(task, { every: 9 }).result).toEqual(runNow(task(new Host())));
  });

  test("that is tall takes few passes, and memory that does not grow with it", () => {
    const measure = (copies) => {
      const blocks = new Map();
      let loads = 0;
      let peak = 0;
      const get = (key) => {
        loads++;
        peak = Math.max(peak, host.memory);
        return ready(blocks.get(key));
      };
      const store = { put: (key, block) => ready(void blocks.set(key, block)), get };
      const host = new ResumableHost({ store, shouldStop: () => false });
      runNow(train(tall(copies), { label: "y" }, host));
      return { passes: loads / copies, peak };
    };
    const [small, large] = [measure(6), measure(18)];
    expect(large.passes).toBeLessThan(8);
    expect(large.peak).toBeLessThan(1.05 * small.peak);
  });
});
