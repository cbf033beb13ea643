import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { CAPACITY, Pool, SMALL } from "../../../worker/admission/pool.ts";

const holdings = (count) => Array.from({ length: count }, (_, ticket) => ({ ticket, bytes: 0, wanted: 0 }));

describe("the pool", () => {
  it("makes a holding wait until there is room", () => {
    const [pool, [first, second]] = [new Pool(), holdings(2)];
    expect(pool.request(first, CAPACITY * 0.6, 0)).toBe("granted");
    expect(pool.request(second, CAPACITY * 0.6, 0)).toBe("wait");
    pool.leave(first);
    expect(pool.request(second, CAPACITY * 0.6, 0)).toBe("granted");
  });

  it("serves large newcomers in order, and small ones at once", () => {
    const [pool, [running, large, later, small]] = [new Pool(), holdings(4)];
    pool.request(running, CAPACITY / 2, 0);
    expect(pool.request(large, CAPACITY, 0)).toBe("wait");
    expect(pool.request(later, 2 * SMALL, 0)).toBe("wait");
    expect(pool.request(running, CAPACITY, 0)).toBe("granted");
    expect(pool.request(small, SMALL, 0)).toBe("granted");
  });

  it("turns away the younger of two that wait for each other", () => {
    const [pool, [older, younger]] = [new Pool(), holdings(2)];
    for (const holding of [older, younger]) pool.request(holding, CAPACITY / 2, 0);
    expect(pool.request(older, CAPACITY * 0.75, 0)).toBe("wait");
    expect(pool.request(younger, CAPACITY * 0.75, 0)).toBe("give way");
  });

  it("takes back the memory of a request that vanished, and not of one that shows life", () => {
    const [pool, [holder, waiter]] = [new Pool(), holdings(2)];
    pool.request(holder, CAPACITY, 0);
    pool.renew(holder);
    expect(pool.request(waiter, CAPACITY, 60_000)).toBe("wait");
    expect(pool.request(waiter, CAPACITY, 90_000)).toBe("granted");
  });

  it("never overfills or deadlocks, and always serves the oldest, whatever the order of steps", () => {
    const plan = fc.array(fc.integer({ min: 1, max: 100 }), { minLength: 1, maxLength: 4 });
    const scenario = [fc.array(plan, { minLength: 1, maxLength: 10 }), fc.array(fc.nat(), { maxLength: 60 })];
    fc.assert(
      fc.property(...scenario, (plans, turns) => {
        const pool = new Pool();
        const steps = plans.map((percents) =>
          percents.map((percent) => (CAPACITY * percent) / 100).sort((a, b) => a - b),
        );
        let live = holdings(plans.length);
        for (let turn = 0; live.length > 0; turn++) {
          expect(turn).toBeLessThan(1000);
          const holding = live[(turns[turn] ?? turn) % live.length];
          const [next] = steps[holding.ticket];
          const verdict = next && pool.request(holding, next, 0);
          if (verdict === "granted") steps[holding.ticket].shift();
          else if (verdict !== "wait") {
            pool.leave(holding);
            live = live.filter((other) => other !== holding);
          }
          expect(live.reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThanOrEqual(CAPACITY);
        }
        expect(steps[0]).toEqual([]);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
