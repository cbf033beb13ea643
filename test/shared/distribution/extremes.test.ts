import { expect, test } from "vitest";
import { Refusal } from "../../../shared/refusal.ts";
import { outcomeOf, range, reweight, solve, sum } from "./calls.ts";
import { dice } from "./random-problems.ts";

const SIZES = [5e-324, 1e-300, 1e-150, 1e-12, 0.3, 0.5, 1, 1, 1, 2, 3, 1e15, 1e150, 1e300, Number.MAX_VALUE];

function wildRequest(seed) {
  const { pick, whole, random } = dice(seed);
  const size = () => (random() < 0.5 ? 1 + whole(3) : pick(SIZES));
  const number = () => pick([0, 1, 1, 1, -1]) * size();
  const maybe = (key, make) => (random() < 0.25 ? { [key]: make() } : {});
  const rows = 1 + whole(6);
  const table = {
    x: range(rows, number),
    y: range(rows, number),
    w: range(rows, size),
    g: range(rows, (i) => "ab"[i % 2]),
  };
  const weighting = random() < 0.5;
  const constraint = () => {
    const qualifier = pick([{}, {}, {}, { given: "x > 0" }, { uncertainty: size() }]);
    if (random() < 0.15)
      return {
        shares: "g",
        equals: pick([
          { a: 1, b: 1e-300 },
          { a: 0.4, b: 0.6 },
        ]),
        ...qualifier,
      };
    if (weighting && random() < 0.15) return { counts: "g", equals: { a: size(), b: size() }, ...qualifier };
    const key = qualifier.uncertainty ? "equals" : pick(["equals", "min", "max"]);
    return { [weighting ? pick(["mean", "sum"]) : "mean"]: pick(["x", "y", "x - y"]), [key]: number(), ...qualifier };
  };
  const shared = { constraints: range(whole(4), constraint), ...maybe("base", () => pick([1 + 1e-15, 2, 1e300])) };
  if (!weighting) return { outcomes: table, ...shared, ...maybe("prior", () => "w") };
  const bounds = () => ({ ...maybe("min", () => pick([1e-300, 0.5, 1])), max: pick([1, 2, 1e12, 1e300]) });
  return { data: table, ...shared, ...maybe("weight", () => "w"), ...maybe("total", size), ...maybe("bounds", bounds) };
}

function numbersIn(value) {
  if (typeof value === "number") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(numbersIn) : [];
}

test("numbers from the ends of their range give a refusal or an answer, with finite figures that add up", () => {
  for (let seed = 0; seed < Number(process.env.FUZZ_RUNS ?? 1500); seed++) {
    const request = wildRequest(seed);
    const outcome = outcomeOf(() => (request.data ? reweight : solve)(request));
    const context = `seed ${seed}: ${JSON.stringify(request)}`;
    expect(
      numbersIn(outcome).filter((value) => !Number.isFinite(value)),
      context,
    ).toEqual([]);
    if (outcome instanceof Refusal) expect(outcome.message, context).not.toMatch(/NaN|undefined/);
    else
      expect(
        sum(outcome.probabilities ?? outcome.weights.map((weight) => weight / outcome.total)),
        context,
      ).toBeCloseTo(1, 8);
  }
});
