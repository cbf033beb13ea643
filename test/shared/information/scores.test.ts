import { expect, test } from "vitest";
import { scorePredictions } from "../../../shared/information/score-predictions.ts";
import { addPrediction, emptyScorecard, scoresOf } from "../../../shared/information/scorecard.ts";
import { Host } from "../../../shared/work/host.ts";
import { runNow } from "../../../shared/work/task.ts";

const score = (request) => runNow(scorePredictions(request, new Host()));

test("the confidence loss prefers a torn prediction that cross entropy does not", () => {
  const [confident, torn] = [
    [0.55, 0.25, 0.2],
    [0.45, 0.44, 0.11],
  ].map((row) => score({ classes: ["apple", "banana", "grapes"], probabilities: [row], labels: ["apple"] }));
  expect(confident.confidenceLoss).toBeCloseTo(0.9973, 4);
  expect(torn.confidenceLoss).toBeCloseTo(0.9634, 4);
  expect(confident.crossEntropy).toBeCloseTo(-Math.log(0.55), 12);
  expect(torn.crossEntropy).toBeCloseTo(-Math.log(0.45), 12);
});

test("every score of a small case, in bits", () => {
  const probabilities = [
    [1, 0, 0],
    [0.75, 0.25, 0],
    [0.25, 0.75, 0],
    [0.25, 0.75, 0],
  ];
  const scores = score({ classes: [1, 2, 3], probabilities, labels: ["1", 2, 2, 2], base: 2 });
  const torn = 2 - 0.75 * Math.log2(3);
  expect(scores).toMatchObject({
    rows: 4,
    accuracy: 0.75,
    crossEntropy: expect.closeTo((2 - 2 * Math.log2(0.75)) / 4, 12),
    meanEntropy: expect.closeTo((3 * torn) / 4, 12),
    confidenceLoss: expect.closeTo((2 * torn + Math.log2(3)) / 4, 12),
    brier: (1.125 + 2 * 0.125) / 4,
    calibrationError: 0.25 / 4,
    calibration: [
      { from: 0.7, to: 0.8, rows: 3, confidence: 0.75, accuracy: 2 / 3 },
      { from: 0.9, to: 1, rows: 1, confidence: 1, accuracy: 1 },
    ],
    byClass: [
      { label: "1", rows: 1, precision: 0.5, recall: 1 },
      { label: "2", rows: 3, precision: 1, recall: 2 / 3 },
      { label: "3", rows: 0, precision: null, recall: null },
    ],
    confusions: [{ label: "2", predicted: "1", rows: 1 }],
  });
});

test("a label that is no class counts as wrong, and stays out of the cross entropy", () => {
  const card = emptyScorecard(2);
  addPrediction(card, [0.8, 0.2], 0);
  addPrediction(card, [0.8, 0.2], -1);
  expect(scoresOf(card, ["a", "b"])).toMatchObject({ accuracy: 0.5, crossEntropy: -Math.log(0.8) });
});

test.each([
  [{ labels: ["c"] }, /"c" in row 1 is not one of the classes "a" and "b"/],
  [{ labels: ["a", "b"] }, /has 1 row and "labels" has 2/],
  [{ probabilities: [[1]] }, /1 probability for 2 classes/],
  [{ probabilities: [[0.7, 0.7]] }, /row 1 is 1\.4/],
  [{ classes: ["a", "a "] }, /"a" is listed twice/],
])("%j is refused", (change, message) => {
  expect(() => score({ classes: ["a", "b"], probabilities: [[0.5, 0.5]], labels: ["a"], ...change })).toThrow(message);
});

test("a probability a rounding above 1 gives no negative cross entropy", () => {
  expect(score({ classes: ["a", "b"], probabilities: [[1 + 1e-10, 0]], labels: ["a"] }).crossEntropy).toBe(0);
});
