import { expect, test } from "vitest";
import { leadingScores, projectOntoCone } from "../../../shared/optimize/linear-programme.ts";
import { inner } from "../../../shared/optimize/vectors.ts";
import { Host } from "../../../shared/work/host.ts";
import { ready, runNow } from "../../../shared/work/task.ts";
import { runInterrupted } from "../../support/interrupted.ts";
import { range } from "../distribution/calls.ts";
import { dice } from "../distribution/random-problems.ts";

function projecting(target, columns) {
  const price = (direction) => {
    const scores = Float64Array.from(columns, (column) => inner(column, direction));
    return ready(leadingScores(scores, 3).map((position) => columns[position]));
  };
  return (host) => projectOntoCone(Float64Array.from(target), price, host);
}

/** Small whole numbers, so that ties and dependent columns are common. */
function randomColumns({ whole }, size) {
  return range(1 + whole(4 * size), () => Float64Array.from({ length: size }, () => whole(4) - 1));
}

test("the nearest point of a quadrant", () => {
  const quadrant = [Float64Array.of(2, 0), Float64Array.of(0, 5)];
  const { outcome, direction, distance } = runNow(projecting([3, -4], quadrant)(new Host()));
  expect([outcome, distance, direction[0] + 0, direction[1]]).toEqual(["outside", 4, 0, -1]);
});

test("a combination of the columns is inside, and any target that is outside has its hyperplane", () => {
  let outside = 0;
  for (let seed = 0; seed < 300; seed++) {
    const die = dice(seed);
    const size = 1 + die.whole(12);
    const columns = randomColumns(die, size);
    const amounts = columns.map(() => die.whole(2));
    const combined = range(size, (i) => columns.reduce((sum, column, k) => sum + amounts[k] * column[i], 0));
    expect(runNow(projecting(combined, columns)(new Host())).distance).toBeLessThan(1e-12);

    const target = Float64Array.from({ length: size }, die.normal);
    const { outcome, direction, distance } = runNow(projecting(target, columns)(new Host()));
    if (outcome === "inside") continue;
    outside++;
    expect(outcome).toBe("outside");
    expect(Math.max(...columns.map((column) => inner(column, direction)))).toBeLessThan(1e-12);
    expect(inner(direction, target)).toBeCloseTo(distance, 12);
  }
  expect(outside).toBeGreaterThan(100);
});

test("a search that is stopped at every pass ends as an undisturbed one does", () => {
  const die = dice(4);
  const task = projecting(range(10, die.normal), [...randomColumns(die, 10), ...randomColumns(die, 10)]);
  const { result, stops } = runInterrupted(task);
  expect(stops).toBeGreaterThan(1);
  expect(result).toEqual(runNow(task(new Host())));
});
