import { expect, test } from "vitest";
import { Host } from "../../../shared/work/host.ts";
import { NO_LIMITS } from "../../../shared/work/limits.ts";
import { ready, runNow } from "../../../shared/work/task.ts";
import { runInterrupted } from "../../support/interrupted.ts";

/** Doubles five kept blocks three times over, and adds up what it sees: loops within loops, with changing blocks. */
function* doubling(host) {
  const first = yield* host.fold(
    5,
    () => [],
    function* (handles, index) {
      handles.push(yield* host.keep(Float64Array.of(index + 1)));
    },
  );
  const { totals } = yield* host.iterate(
    () => ready({ handles: [...first], totals: [] }),
    function* (state) {
      const pass = yield* host.fold(
        5,
        () => ({ total: 0, handles: [] }),
        function* (sum, index) {
          const block = yield* host.load(state.handles[index]);
          sum.total += block[0];
          block[0] *= 2;
          sum.handles.push(yield* host.keep(block));
          host.drop(state.handles[index]);
        },
      );
      const bonus = yield* host.stage(() => ready(state.totals.length));
      state.handles = [...pass.handles];
      return state.totals.push(pass.total + bonus) === 3;
    },
  );
  return totals;
}

test.each([1, 2, 3, 7])("a task stopped at every %i-th chance ends as an undisturbed one does", (every) => {
  const { result, stops } = runInterrupted(doubling, { every });
  expect(result).toEqual([15, 31, 62]);
  expect(stops).toBe(Math.floor(18 / every));
  expect(runNow(doubling(new Host()))).toEqual(result);
});

test("memory past the limit is refused by name, and released memory can be claimed again", () => {
  const host = new Host({ limits: { ...NO_LIMITS, memory: 1000, wayRound: "Use a job." } });
  runNow(host.claim(600, "a"));
  expect(() => runNow(host.claim(600, "b"))).toThrow(/1,200 bytes.*"memory" is 1,000\. Use a job\./);
  host.release(600);
  runNow(host.claim(1000, "c"));
  expect(host.memory).toBe(1000);
});

test("a spent budget is not_converged, and long work pauses", () => {
  const host = new Host({ limits: { ...NO_LIMITS, work: 1e9 } });
  expect([...host.spend(1)]).toHaveLength(0);
  expect([...host.spend(1e8)]).toHaveLength(1);
  expect(() => runNow(host.spend(1e9))).toThrow(expect.objectContaining({ code: "not_converged" }));
});
