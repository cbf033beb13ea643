import { seededRandom } from "../../shared/random.ts";

const WORDS = 6000;
const TOPIC_WORDS = 25;

/** Texts in a made-up language: common words by Zipf's law, and a few from each class's own topic. */
export function labelledTexts(
  rows: number,
  classes: number,
  wordsPerText: number,
  seed: number,
): { text: string[]; label: string[] } {
  const language = seededRandom(1);
  const pick = (letters: string): string => letters[Math.floor(language() * letters.length)];
  const word = (): string =>
    Array.from({ length: 1 + Math.floor(language() * 3.5) }, () => pick("bcdfghklmnprstvw") + pick("aeiou")).join("");
  const words = Array.from({ length: WORDS }, word);
  const topics = Array.from({ length: classes }, () =>
    Array.from({ length: TOPIC_WORDS }, () => words[Math.floor(language() * 1500)]),
  );

  const random = seededRandom(seed);
  const topicShare = 1.2 / Math.sqrt(wordsPerText);
  const draw = (topic: string[]): string =>
    random() < topicShare
      ? topic[Math.floor(TOPIC_WORDS ** random()) - 1]
      : words[Math.floor(WORDS ** (random() ** 1.5)) - 1];
  const classOf = (row: number): number => Math.floor((row * classes) / rows);
  return {
    text: Array.from({ length: rows }, (_, row) =>
      Array.from({ length: Math.ceil(wordsPerText * (0.5 + random())) }, () => draw(topics[classOf(row)])).join(" "),
    ),
    label: Array.from({ length: rows }, (_, row) => `topic${classOf(row)}`),
  };
}
