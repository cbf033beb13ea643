import { describe, expect, test } from "vitest";
import { NO_FOLD } from "../../../../shared/classifier/learner.ts";
import { countText, emptyCensus, withoutLonePairs } from "../../../../shared/classifier/text/census.ts";
import { visitTerms } from "../../../../shared/classifier/text/dictionary.ts";
import { termsOf } from "../../../../shared/classifier/text/terms.ts";
import { vocabularyOf } from "../../../../shared/classifier/text/vocabulary.ts";
import { seededRandom } from "../../../../shared/random.ts";
import { Host } from "../../../../shared/work/host.ts";
import { NO_LIMITS } from "../../../../shared/work/limits.ts";
import { ResumableHost } from "../../../../shared/work/resumable-host.ts";
import { ready, runNow } from "../../../../shared/work/task.ts";
import { runInterrupted } from "../../../support/interrupted.ts";
import { largestGap, range, refusalOf } from "../support.ts";
import { fitRows, fitting, predictorOf, softmaxOf, textRows, withLearner } from "./support.ts";

/** Each row's features as [index, value]: the intercept, the numbers, the levels, and then the text's. */
function featuresOf(rows, plainCount) {
  const census = emptyCensus(2 ** 16);
  for (const { text, weight } of rows) countText(census, text, 0, weight);
  const total = rows.reduce((sum, { weight }) => sum + weight, 0);
  const vocabulary = vocabularyOf(withoutLonePairs(census, 1), total, { terms: 1e6, shareOf: () => 1 });
  const { starts, indexes, values } = vocabulary.spellings;
  const features = rows.map(({ text, numbers, levels }) => {
    const parts = [];
    const length = visitTerms(vocabulary, termsOf(text, 0), text, 0, (term, amount) => {
      for (let i = starts[term]; i < starts[term + 1]; i++) parts.push([plainCount + indexes[i], amount * values[i]]);
    });
    const plain = [...[1, ...numbers].entries(), ...levels.map((level) => [1 + numbers.length + level, 1])];
    return [...plain, ...parts.map(([index, value]) => [index, value / length])];
  });
  return { features, count: plainCount + vocabulary.lineCount };
}

/** The least objective, by accelerated gradient descent in f64, which shares nothing with the solver. */
function leastObjective(rows, classes, l2, plainCount) {
  const { features, count } = featuresOf(rows, plainCount);
  const firstClass = classes === 2 ? 1 : 0;
  const evaluate = (point) => {
    const gradient = point.map((value, i) => (i < classes ? 0 : l2 * value));
    let value = gradient.reduce((sum, entry, i) => sum + (entry * point[i]) / 2, 0);
    for (const [i, { label, weight }] of rows.entries()) {
      const p = softmaxOf(
        range(classes, (k) => features[i].reduce((sum, x) => sum + x[1] * point[x[0] * classes + k], 0)),
      );
      value -= weight * Math.log(p[label]);
      p[label] -= 1;
      for (const x of features[i]) {
        for (let k = firstClass; k < classes; k++) gradient[x[0] * classes + k] += weight * x[1] * p[k];
      }
    }
    return { value, gradient };
  };
  let [point, last] = [new Float64Array(count * classes), new Float64Array(count * classes)];
  let [least, step, age] = [Infinity, 0.1, 0];
  for (let tries = 0; tries < 1200; tries++) {
    const ahead = point.map((value, i) => value + (age / (age + 3)) * (value - last[i]));
    const { gradient } = evaluate(ahead);
    const next = ahead.map((value, i) => value - step * gradient[i]);
    const { value } = evaluate(next);
    if (value <= least) [last, point, least, age] = [point, next, value, age + 1];
    else [step, age] = [age === 0 ? step / 2 : step, 0];
  }
  return least;
}

function withPlainColumns(rows) {
  const random = seededRandom(3);
  return rows.map((row) => {
    const number = row.label - 1 + 2 * random();
    const level = random() < 0.5 ? row.label % 3 : Math.floor(3 * random());
    return { ...row, weight: 0.2 + 3 * random(), numbers: [number, 2 * number, 3 * random()], levels: [level] };
  });
}

describe("the objective is within 1e-3 of the least", () => {
  test.each([
    [2, 0.05, false],
    [3, 1, false],
    [5, 0.01, false],
    [2, 0.1, true],
    [3, 0.05, true],
  ])("%i classes, l2 %d, plain columns %s", (classes, l2, plain) => {
    const texts = textRows({ rows: 60, classes, words: 25, length: 3, noise: 0.3 });
    const rows = plain ? withPlainColumns(texts) : texts;
    const { objective } = fitRows(rows, l2, { levelCounts: plain ? [3] : [] });
    const excess = objective / leastObjective(rows, classes, l2, plain ? 7 : 1) - 1;
    expect(excess).toBeLessThanOrEqual(1e-3);
    expect(excess).toBeGreaterThan(-1e-5);
  });
});

test("a whole-number weight equals repeating the row", () => {
  const rows = textRows({ rows: 200, classes: 4 }).map((row, i) => ({ ...row, weight: 1 + (i % 3) }));
  const repeated = rows.flatMap((row) => range(row.weight, () => ({ ...row, weight: 1 })));
  expect(fitRows(rows, 0.1).objective / fitRows(repeated, 0.1).objective).toBeCloseTo(1, 2.7);
});

test("twins with different labels settle, however small the penalty", () => {
  const row = (text, label) => ({ text, label, weight: 1, numbers: [], levels: [] });
  const rows = [row("Hi there", 0), row("hi  there", 0), row("HI THERE", 0), row("hi there", 1), row("bye", 1)];
  expect(predictorOf(fitRows(rows, 1e-5))("hi there")[0]).toBeCloseTo(0.75, 1.5);
});

test("a penalty too small to converge is refused, and a huge one gives the classes' shares", () => {
  const rows = textRows({ rows: 100, classes: 2, words: 4, noise: 0.5 });
  for (const l2 of [1e-9, 1e-300]) expect(refusalOf(() => fitRows(rows, l2)).code).toBe("not_converged");
  const share = rows.filter(({ label }) => label === 0).length / rows.length;
  for (const l2 of [1e9, 1e300]) expect(predictorOf(fitRows(rows, l2))(rows[0].text)[0]).toBeCloseTo(share, 2);
});

test("a fold's scores owe nothing to its labels, even after a fit that saw them", () => {
  const rows = textRows({ rows: 1000, classes: 2, words: 3000, noise: 1 });
  const { labels, scores } = runNow(
    withLearner(rows, new Host(), function* (learner) {
      const seen = yield* learner.fit({ l2: 0.01, fold: NO_FOLD }, undefined);
      return yield* learner.heldOut(yield* learner.fit({ l2: 0.02, fold: 0 }, seen), 0);
    }),
  );
  const right = labels.filter((label, row) => scores[2 * row + label] > scores[2 * row + 1 - label]);
  expect(labels.length).toBe(200);
  expect(right.length).toBeLessThan(120);
});

describe("compaction moves no training row's probability by more than 0.03", () => {
  test.each([
    [2, 0.01, 4000],
    [12, 0.05, 600],
    [300, 0.1, 900],
  ])("%i classes, l2 %d", (classes, l2, words) => {
    const rows = textRows({ rows: 1500, classes, words, noise: 0.3 });
    const { exact, fitted } = runNow(
      withLearner(rows, new Host(), function* (learner) {
        const fit = yield* learner.fit({ l2, fold: NO_FOLD }, undefined);
        return { exact: yield* learner.heldOut(fit, 0), fitted: yield* learner.finish(fit, l2) };
      }),
    );
    // The learner scores the fold's rows in its own order, so each is matched with its nearest.
    const predict = predictorOf(fitted);
    const compact = rows.filter((_, row) => row % 5 === 4).map(({ text, label }) => ({ label, p: predict(text) }));
    for (const [row, label] of exact.labels.entries()) {
      const p = softmaxOf(exact.scores.subarray(row * classes, (row + 1) * classes));
      const moves = compact.filter((other) => other.label === label).map((other) => largestGap(other.p, p));
      expect(Math.min(...moves)).toBeLessThanOrEqual(0.03);
    }
  });
});

test("with little memory the vocabulary shrinks to fit, and says so", () => {
  const rows = textRows({ rows: 2000, classes: 100, words: 5000, noise: 0 });
  const fitted = runNow(fitting(rows, 0.1, new Host({ limits: { ...NO_LIMITS, memory: 4e6 } })));
  const predict = predictorOf(fitted);
  expect(fitted.warnings.map(({ code }) => code)).toEqual(["vocabulary_cut"]);
  expect(rows.filter(({ text, label }) => predict(text)[label] > 0.3).length).toBeGreaterThan(1400);
  expect(fitRows(rows, 0.1).warnings).toEqual([]);
});

/** The solver then offers to stop after every group of blocks. */
function asIfSlow(host) {
  const spend = host.spend.bind(host);
  return Object.assign(host, { spend: (work) => spend(1e6 * work) });
}

test("a job that is stopped at every step gives the model of an undisturbed one, and a request's objective", () => {
  const rows = withPlainColumns(textRows({ rows: 600, classes: 3 }));
  const options = { parts: 4, levelCounts: [3] };
  const job = (host) => fitting(rows, 1, host, options);
  const stopped = runInterrupted((host) => job(asIfSlow(host)));
  expect(stopped.stops).toBeGreaterThan(10);
  expect(stopped.result).toEqual(runInterrupted(job, { every: Infinity }).result);
  expect(stopped.result.objective / fitRows(rows, 1, options).objective).toBeCloseTo(1, 2.7);
});

test("a job that stops within its passes gives the same model, and writes its rows only once", () => {
  const rows = textRows({ rows: 4000, classes: 1000, words: 100, length: 1 });
  const kept = { rows: 0, beliefs: 0 };
  const counting = (host) => {
    const keep = host.keep.bind(host);
    kept.rows = kept.beliefs = 0;
    host.keep = (block) => {
      if (block.twins) kept.rows++;
      if (block.beliefs) kept.beliefs++;
      return keep(block);
    };
    return host;
  };
  const objectiveBy = (adapt, every) => {
    const use = function* (learner) {
      return (yield* learner.fit({ l2: 30, fold: NO_FOLD }, undefined)).certificate;
    };
    return runInterrupted((host) => withLearner(rows, adapt(host), use), { every }).result;
  };
  expect(objectiveBy(asIfSlow, 1)).toEqual(objectiveBy(counting, Infinity));
  expect(kept.rows).toBe(4);
  expect(kept.beliefs).toBeGreaterThanOrEqual(2 * kept.rows);
});

test("a job mixes rows that come grouped by class, and so needs few passes", () => {
  // Spaces make the rows large enough for two piles, and the classes make them several blocks.
  const rows = textRows({ rows: 9000, classes: 200, length: 2 });
  const padded = rows.map((row) => ({ ...row, text: row.text.padEnd(1000) }));
  const blocks = new Map();
  const store = { put: (key, block) => ready(blocks.set(key, block)), get: (key) => ready(blocks.get(key)) };
  const phases = [];
  const onProgress = ({ phase }) => phases.push(phase);
  const host = new ResumableHost({ store, shouldStop: () => false, onProgress });
  const { objective } = runNow(fitting(padded, 1, host, { parts: 5 }));
  const encoded = [...blocks.values()].filter((block) => block.twins && block.count > 2000);
  expect(Math.min(...encoded.map(({ labels }) => new Set(labels).size))).toBeGreaterThan(190);
  expect(encoded.length).toBeGreaterThan(1);
  expect(phases.filter((phase) => phase === "fitting").length).toBeLessThan(10);
  expect(objective / fitRows(rows, 1).objective).toBeCloseTo(1, 2.7);
}, 60_000);
