import { describe, expect, test } from "vitest";
import { emptyBlock } from "../../../shared/classifier/block.ts";
import { calibrate, setThreshold } from "../../../shared/classifier/conformal.ts";
import { affordablePlan, deal, newDealer } from "../../../shared/classifier/folds.ts";
import { NO_FOLD } from "../../../shared/classifier/learner.ts";
import { mix, seededRandom } from "../../../shared/random.ts";
import { apply, codesOf, fit, kindsOf, probabilitiesOf, randomRows, range, refusalOf } from "./support.ts";

function crossEntropy(model, rows) {
  const losses = probabilitiesOf(model, rows).map((p, i) => -Math.log(p[model.classes.indexOf(rows[i].y)]));
  return losses.reduce((sum, loss) => sum + loss) / rows.length;
}

function coverageOf(model, rows, coverage) {
  const { predictions } = apply(model, rows, { coverage });
  return predictions.filter(({ set }, i) => set.includes(rows[i].y)).length / rows.length;
}

describe('l2: "auto"', () => {
  test.each([
    ["weak signal in many columns", { numbers: 60, signal: 0.08 }],
    ["strong signal", { numbers: 4, signal: 8, classes: 3 }],
    ["many levels", { levels: [150], signal: 0.5 }],
  ])("does nearly as well on new rows as the best penalty, with %s", (_name, shape) => {
    const all = randomRows({ rows: 3500, ...shape });
    const [rows, fresh] = [all.slice(0, 500), all.slice(500)];
    const lossAt = (l2) => crossEntropy(fit(rows, { l2, columns: kindsOf(rows) }).model, fresh);
    expect(lossAt("auto")).toBeLessThan(1.06 * Math.min(...[0.01, 0.1, 1, 10, 100, 1000].map(lossAt)));
  });

  const noisy = randomRows({ rows: 100, numbers: 50, signal: 0 });

  test("is repeatable, and its model is the exact fit at the penalty that it reports", () => {
    const { report } = fit(noisy);
    expect(fit(noisy).report).toEqual(report);
    expect(report.objective / fit(noisy, { l2: report.l2 }).report.objective).toBeCloseTo(1, 8);
  });

  test("is not fooled by copies of rows", () => {
    const { report } = fit(range(6).flatMap(() => noisy));
    expect(report.validation.accuracy).toBeLessThan(0.7);
    expect(report.l2).toBeGreaterThan(20);
  });

  test("copes with rows grouped by class, and with a class of one row", () => {
    const rows = randomRows({ rows: 300, classes: 3, signal: 3 }).toSorted((a, b) => a.y.localeCompare(b.y));
    const { report } = fit([...rows, { x0: 0, x1: 0, y: "lonely" }]);
    expect(report.validation.byClass.map((score) => score.rows > 0)).toEqual([true, true, true, false]);
    expect(report.validation.accuracy).toBeGreaterThan(0.7);
    expect(report.validation.crossEntropy).toBeLessThan(0.7);
  });

  test("learns from a column of few levels, whose rows repeat without being copies", () => {
    const rows = range(800, (i) => ({ c: "pq"[i % 2], y: (i % 2 === 0) === i % 10 < 8 ? "a" : "b" }));
    expect(probabilitiesOf(fit(rows).model, [{ c: "p" }])[0][0]).toBeCloseTo(0.8, 1);
  });

  test("learns from a table of counts", () => {
    const { model } = fit({ c: [..."ppqq"], y: [..."abab"], n: [400, 100, 100, 400] }, { weight: "n" });
    expect(probabilitiesOf(model, [{ c: "p" }])[0][0]).toBeCloseTo(0.8, 1);
  });

  test("follows the scale of the weights", () => {
    const heavy = fit(
      noisy.map((row) => ({ ...row, w: 1000 })),
      { weight: "w" },
    );
    expect(heavy.report.l2 / fit(noisy).report.l2 / 1000).toBeCloseTo(1, 2);
  });

  test("stays modest on a few rows that lie apart", () => {
    const [[p]] = probabilitiesOf(fit({ x: [1, 2, 3, 7, 8, 9], y: [..."aaabbb"] }).model, [{ x: 2 }]);
    expect(p).toBeGreaterThan(0.7);
    expect(p).toBeLessThan(0.995);
  });

  test("says so where nothing can be held out", () => {
    const answer = fit({ x: [1, 2], y: ["a", "b"] });
    expect([codesOf(answer), answer.report.validation]).toEqual([["not_tuned"], undefined]);
  });
});

describe("folds", () => {
  const blockOf = (labels) => ({ ...emptyBlock(labels.length, { numberCount: 0, levelCounts: [] }), labels });

  test("share out each class evenly, and keep one of its rows back", () => {
    const block = blockOf(range(62, (i) => Number(i >= 51)));
    deal(newDealer({ folds: 5, tried: 5 }, 2), block, undefined);
    const sizes = (label) =>
      [NO_FOLD, 0, 1, 2, 3, 4].map(
        (fold) => block.folds.filter((f, i) => f === fold && block.labels[i] === label).length,
      );
    expect([sizes(0), sizes(1)]).toEqual([
      [1, 10, 10, 10, 10, 10],
      [1, 2, 2, 2, 2, 2],
    ]);
  });

  test("keep copies together across blocks, past the patterns that are remembered", () => {
    const dealer = newDealer({ folds: 5, tried: 5 }, 2);
    const blocks = range(2, () => blockOf(range(60_000, (i) => i % 2)));
    for (const block of blocks) deal(dealer, block, Int32Array.from(range(60_000, mix)));
    expect(blocks[0].folds.every((fold, i) => fold === blocks[1].folds[i])).toBe(true);
    expect(dealer.remembered.size).toBe(50_000);
  });

  test("hold out no more rows than can be scored", () => {
    expect(affordablePlan({ folds: 5, tried: 5 }, { rows: 5e6, classCount: 2 })).toEqual({ folds: 250, tried: 1 });
  });
});

describe("conformal sets", () => {
  test("hold the truth as often as was asked", () => {
    const all = randomRows({ rows: 8000, numbers: 4, classes: 8 });
    const { model } = fit(all.slice(0, 3000));
    for (const coverage of [0.8, 0.9, 0.99]) {
      expect(Math.abs(coverageOf(model, all.slice(3000), coverage) - coverage)).toBeLessThan(0.025);
    }
  });

  test("do so too where many rows share a probability", () => {
    for (let seed = 0; seed < 8; seed++) {
      const rows = randomRows({ rows: 20_000, numbers: 0, levels: [2], seed });
      expect(coverageOf(fit(rows).model, rows.slice(0, 2000), 0.9)).toBeGreaterThan(0.87);
    }
  });

  const drawers = {
    "many levels for the rows": (random) => {
      const [y, level] = [Math.floor(3 * random()), Math.floor(100 * random())];
      return { c: `v${random() < 0.6 ? level - (level % 3) + y : level}`, y: `k${y}` };
    },
    "many rare classes": (random) => {
      const y = Math.min(30, Math.floor(1 / random()));
      return { x: Math.log(y) + 3 * random(), y: `k${y}` };
    },
  };
  test.each(Object.entries(drawers))("hold on average with %s", (_name, draw) => {
    const random = seededRandom(1);
    const coverages = range(30, () => {
      const { model } = fit(range(300, () => draw(random)));
      const fresh = range(300, () => draw(random)).filter(({ y }) => model.classes.includes(y));
      return coverageOf(model, fresh, 0.9);
    });
    const mean = coverages.reduce((a, b) => a + b) / coverages.length;
    expect(mean).toBeGreaterThan(0.89);
    expect(mean).toBeLessThan(0.93);
  });

  test("take the rank (n + 1)(1 - coverage) less its standard error, and every label where there are too few rows for it", () => {
    const calibration = calibrate(range(9, (i) => (9 - i) / 10));
    expect(setThreshold(calibration, 0.9)).toBeCloseTo(0.1, 3);
    expect(setThreshold(calibration, 0.5)).toBeCloseTo(0.4, 3);
    expect(setThreshold(calibrate(range(400, (i) => i / 400)), 0.9)).toBeCloseTo((39 - 6) / 400, 3);
    expect(setThreshold(calibration, 0.95)).toBe(0);
  });

  test("are never empty, and need a tuned model", () => {
    const rows = randomRows({ rows: 200, classes: 3 });
    const { predictions } = apply(fit(rows).model, rows, { coverage: 1e-12 });
    expect(predictions.map(({ set }) => set)).toEqual(predictions.map(({ label }) => [label]));
    const refusal = refusalOf(() => apply(fit(rows, { l2: 1 }).model, rows, { coverage: 0.9 }));
    expect(refusal.message).toContain('given "l2"');
  });
});
