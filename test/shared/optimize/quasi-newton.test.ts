import { expect, test } from "vitest";
import { minimize } from "../../../shared/optimize/quasi-newton.ts";
import { Host } from "../../../shared/work/host.ts";
import { ready, runNow } from "../../../shared/work/task.ts";

const SCALES = [1, 10, 100, 1000];

/** sum_i scale[i] * cosh(x[i] - i), with its Hessian as `guess` would have it. */
function bowl(guess, sign = 1) {
  return {
    evaluate(point, measuring) {
      const terms = point.map((x, i) => SCALES[i] * Math.cosh(x - i));
      const gradient = point.map((x, i) => sign * SCALES[i] * Math.sinh(x - i));
      return ready({ value: terms.reduce((a, b) => a + b), gradient, curvature: measuring && terms.map(guess) });
    },
    inverse: (diagonal) => ready((vector) => vector.set(vector.map((value, i) => value / diagonal[i]))),
    full: false,
    refreshCost: 1,
    distance: ({ gradient }) => Math.hypot(...gradient) / 1e-9,
  };
}

const solve = (objective, steps = 200) =>
  runNow(minimize(objective, new Float64Array(4).fill(-3), { steps, pairs: 10 }, new Host()));

test.each([
  ["the true Hessian", (term) => term],
  ["one that is far too small", (term) => term / 1e4],
  ["one that knows nothing", () => 1],
])("the minimum is reached about %s", (_name, guess) => {
  const { ended, point } = solve(bowl(guess));
  expect(ended).toBe("converged");
  expect([...point]).toEqual([0, 1, 2, 3].map((x) => expect.closeTo(x, 8)));
});

test("a search that runs out of steps says so", () => {
  expect(
    solve(
      bowl(() => 1),
      2,
    ),
  ).toMatchObject({ ended: "spent", steps: 2 });
});

test("a gradient that points the wrong way never ends as converged", () => {
  expect(solve(bowl((term) => term, -1)).ended).not.toBe("converged");
});
