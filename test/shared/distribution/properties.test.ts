import { describe, expect, test } from "vitest";
import { Refusal } from "../../../shared/refusal.ts";
import { codesOf, outcomeOf, reweight, solve } from "./calls.ts";
import { checkAnswer, checkConflict } from "./certificate.ts";
import { dice, doubtfulProblem, randomProblem } from "./random-problems.ts";

const RUNS = Number(process.env.FUZZ_RUNS ?? 250);

/** Priors over hundreds of orders can leave a condition less than a number holds. That refusal is right, and rare. */
function forSeeds(check, runs = RUNS) {
  let faint = 0;
  for (let seed = 0; seed < runs; seed++) {
    try {
      check(seed);
    } catch (error) {
      if (!error.message.includes("less probability than a number can hold"))
        throw new Error(`seed ${seed}`, { cause: error });
      faint++;
    }
  }
  expect(faint).toBeLessThan(runs / 100 + 1);
}

describe("each answer passes its own certificate", () => {
  test.each(["inside", "sparse"])("where the targets are met by a distribution that is %s", (kind) => {
    forSeeds((seed) => {
      const { request, witness } = randomProblem(seed, kind);
      const answer = reweight(request);
      checkAnswer(request, answer);
      const everyRowCan = witness.every((share, i) => share > 1e-8 || request.data.w[i] === 0);
      if (everyRowCan) expect(codesOf(answer)).not.toContain("boundary");
    });
  });

  test("on an edge, where the rows off it get exactly 0", () => {
    forSeeds((seed) => {
      const { request, zeros } = randomProblem(seed, "edge");
      const answer = reweight(request);
      checkAnswer(request, answer);
      expect(zeros.filter((row) => answer.weights[row] !== 0)).toEqual([]);
      if (zeros.some((row) => request.data.w[row] > 0)) expect(codesOf(answer)).toContain("boundary");
    });
  });

  test("and each conflict is minimal, with ranges that can be attained and not passed", () => {
    let conflicts = 0;
    forSeeds((seed) => {
      const request = doubtfulProblem(seed);
      const outcome = outcomeOf(() => reweight(request));
      conflicts += Number(outcome instanceof Refusal);
      (outcome instanceof Refusal ? checkConflict : checkAnswer)(request, outcome);
    });
    expect(conflicts).toBeGreaterThan(RUNS / 3);
  });
});

describe("no probability changes with", () => {
  const problem = (seed) => {
    const { normal, whole } = dice(seed);
    const column = (cell) => Array.from({ length: 30 }, cell);
    const outcomes = { x: column(normal), y: column(normal), n: column(() => 1 + whole(3)) };
    const constraints = [
      { mean: "x", equals: 0.2 * normal() },
      { mean: "y", min: 0.2 * normal() },
      { probability: "x > y", max: 0.45 },
    ];
    return { outcomes, constraints };
  };
  const expectSame = (a, b) => expect(Math.max(...a.map((value, i) => Math.abs(value - b[i])))).toBeLessThan(1e-9);
  const sameAfter = (change) =>
    forSeeds((seed) => expectSame(solve(problem(seed)).probabilities, change(problem(seed))), 20);

  test("a shift and a scale of a feature", () => {
    sameAfter(({ outcomes, constraints: [first, ...rest] }) => {
      const moved = { mean: "(x + 1000) * 1e-30", equals: (first.equals + 1000) * 1e-30 };
      return solve({ outcomes, constraints: [moved, ...rest] }).probabilities;
    });
  });

  test("the order of rows or constraints, or a repeat", () => {
    sameAfter(({ outcomes, constraints }) => {
      const reversed = Object.fromEntries(
        Object.entries(outcomes).map(([name, values]) => [name, values.toReversed()]),
      );
      return solve({
        outcomes: reversed,
        constraints: [...constraints.toReversed(), ...constraints],
      }).probabilities.reverse();
    });
  });

  test("repeating a row in place of giving it a whole-number weight", () => {
    forSeeds((seed) => {
      const { outcomes, constraints } = problem(seed);
      const rows = outcomes.n.flatMap((n, i) => Array(20 * n).fill({ x: outcomes.x[i], y: outcomes.y[i], i }));
      const totals = outcomes.n.map(() => 0);
      for (const [row, p] of solve({ outcomes: rows, constraints }).probabilities.entries()) totals[rows[row].i] += p;
      expectSame(totals, solve({ outcomes, constraints, prior: "n" }).probabilities);
    }, 20);
  });

  test("and a further constraint never raises the entropy", () => {
    forSeeds((seed) => {
      const { outcomes, constraints } = problem(seed);
      const entropies = [0, 1, 2, 3].map((n) => solve({ outcomes, constraints: constraints.slice(0, n) }).entropy);
      expect(entropies[0]).toBe(Math.log(30));
      for (let n = 1; n < 4; n++) expect(entropies[n]).toBeLessThanOrEqual(entropies[n - 1] + 1e-12);
    }, 20);
  });
});
