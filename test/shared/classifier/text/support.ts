import { NO_FOLD } from "../../../../shared/classifier/learner.ts";
import { textMethod } from "../../../../shared/classifier/text/method.ts";
import { readTextSection } from "../../../../shared/classifier/text/section.ts";
import { seededRandom } from "../../../../shared/random.ts";
import { Host } from "../../../../shared/work/host.ts";
import { runNow } from "../../../../shared/work/task.ts";
import { range } from "../support.ts";

/** Rows grouped by class: made-up words, a few of which lean to the class. `noise` of the labels are random. */
export function textRows({ rows, classes, words = 200, length = 6, noise = 0.1, seed = 1 }) {
  const random = seededRandom(seed);
  const below = (count) => Math.floor(count * random());
  const lexicon = range(words, () => range(2 + below(5), () => "aeiobdklmnprst"[below(14)]).join(""));
  return range(rows, (row) => {
    const topic = Math.floor((row * classes) / rows);
    const word = () => lexicon[random() < 0.3 ? (3 * topic + below(3)) % words : below(below(words) + 1)];
    const isFirst = Math.floor(((row - 1) * classes) / rows) !== topic;
    return {
      text: range(1 + below(2 * length), word).join(" "),
      label: isFirst || random() >= noise ? topic : below(classes),
      weight: 1,
      numbers: [],
      levels: [],
    };
  });
}

/** The rows as a training set of `parts` blocks. Every fifth row is in fold 0. */
export function* setOf(rows, host, { parts = 1, levelCounts = [] } = {}) {
  const classWeights = new Float64Array(1 + rows.reduce((most, { label }) => Math.max(most, label), 0));
  for (const { label, weight } of rows) classWeights[label] += weight;
  const numberCount = rows[0].numbers.length;
  const blockOf = (some) => ({
    rows: some.length,
    labels: Int32Array.from(some, ({ label }) => label),
    weights: Float64Array.from(some, ({ weight }) => weight),
    folds: Int8Array.from(some, (_, row) => (row % 5 === 4 ? 0 : NO_FOLD)),
    numbers: Float64Array.from(range(numberCount, (j) => some.map((row) => row.numbers[j])).flat()),
    levels: Int32Array.from(levelCounts.flatMap((_, j) => some.map((row) => numberCount + row.levels[j]))),
    texts: [some.map(({ text }) => text)],
  });
  const size = Math.ceil(rows.length / parts);
  const blocks = yield* host.fold(
    parts,
    () => [],
    function* (kept, part) {
      kept.push(yield* host.keep(blockOf(rows.slice(part * size, (part + 1) * size))));
    },
  );
  const featureCount = levelCounts.reduce((sum, count) => sum + count, numberCount);
  const shape = { rows: rows.length, classCount: classWeights.length, classWeights, numberCount, levelCounts };
  return { ...shape, featureCount, textCount: 1, blocks };
}

export function* withLearner(rows, host, use, options = {}) {
  return yield* textMethod(host).open(yield* setOf(rows, host, options), use);
}

export function* fitting(rows, l2, host, options = {}) {
  const use = function* (learner) {
    return yield* learner.finish(yield* learner.fit({ l2, fold: NO_FOLD }, undefined), l2);
  };
  return yield* withLearner(rows, host, use, options);
}

export const fitRows = (rows, l2, options = {}) => runNow(fitting(rows, l2, new Host(), options));

export function softmaxOf(scores) {
  const top = Math.max(...scores);
  const powers = Array.from(scores, (score) => Math.exp(score - top));
  const total = powers.reduce((sum, power) => sum + power);
  return powers.map((power) => power / total);
}

/** A text's probabilities under a compact model that has no other column. */
export function predictorOf({ text, intercepts }) {
  const scorer = readTextSection(text, { vectors: intercepts.length });
  return (words) => {
    const scores = intercepts.slice();
    scorer.addScores([words], scores);
    return softmaxOf(scores.length === 1 ? [0, scores[0]] : scores);
  };
}
