import { expect, test } from "vitest";
import { countText, emptyCensus, weightOf, withoutLonePairs } from "../../../../shared/classifier/text/census.ts";
import { findTerm } from "../../../../shared/classifier/text/dictionary.ts";
import { gramsOf } from "../../../../shared/classifier/text/keys.ts";
import { termsOf } from "../../../../shared/classifier/text/terms.ts";
import { vocabularyOf } from "../../../../shared/classifier/text/vocabulary.ts";
import { range } from "../support.ts";

const keyOf = (word) => termsOf(word, 0).keys[0];
const ROOMY = { terms: 1e6, shareOf: () => 1 };

function censusOf(texts, places = 2 ** 16) {
  const census = emptyCensus(places);
  for (const text of texts) countText(census, text, 0, 1);
  return census;
}

test("a census stays in its bounds, and keeps the common words' counts", () => {
  const census = censusOf(
    range(20_000, (i) => `common x${i.toString(36)} common`),
    1024,
  );
  expect(census.keys.length).toBe(1024);
  expect(census.words.size).toBeLessThanOrEqual(128);
  expect(weightOf(census, keyOf("common"))).toBe(20_000);
});

test("a vocabulary fits its room by leaving out the rarest terms", () => {
  const texts = range(3000, (i) => `common x${(i * 7919).toString(36)}`);
  const vocabulary = vocabularyOf(censusOf(texts), 3000, { terms: 1e6, shareOf: ({ lineCount }) => 3000 / lineCount });
  expect(vocabulary.lineCount).toBeLessThanOrEqual(3000);
  expect(vocabulary.wanted).toBeGreaterThan(vocabulary.keys.length);
  expect(findTerm(vocabulary, keyOf("common"))).toBeGreaterThanOrEqual(0);
});

test("a word and the n-grams that only it has share one line", () => {
  const census = withoutLonePairs(censusOf(["quiz", "lamb"]), 1);
  const vocabulary = vocabularyOf(census, 2, ROOMY);
  expect(vocabulary.keys.length).toBe(2 + 2 * gramsOf("quiz", 0).length);
  expect(vocabulary.lineCount).toBe(2);
});
