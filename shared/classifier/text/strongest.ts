import type { Solver } from "./solver.ts";

const WORDS_PER_CLASS = 10;
const PUNCTUATION = /^[!-#%-/:-@[-`{-~]$/;

interface Strong {
  text: string;
  strength: number;
}

/**
 * For each class, the words that favour it most, best first. A word is judged by its own feature alone: by its
 * n-grams, every telephone number would be among the strongest words of spam.
 */
export function strongestWords({ matrix, problem }: Solver): string[][] {
  const { words, spellings } = problem.vocabulary;
  const lists = Array.from({ length: matrix.classCount }, (): Strong[] => []);
  const bars = new Float64Array(matrix.classCount);
  words.terms.forEach((term, word) => {
    const text = words.texts[word].toLowerCase();
    if (PUNCTUATION.test(text)) return;
    const line = spellings.indexes[spellings.starts[term]] * matrix.width;
    for (let k = 0; k < bars.length; k++) {
      const strength = matrix.values[line + k];
      if (strength <= bars[k]) continue;
      // Two columns may have the same word.
      const sorted = [...lists[k], { text, strength }].sort((a, b) => b.strength - a.strength);
      const place = sorted.findIndex((other) => other.text === text);
      lists[k] = sorted.filter((other, i) => other.text !== text || i === place).slice(0, WORDS_PER_CLASS);
      bars[k] = lists[k][WORDS_PER_CLASS - 1]?.strength ?? 0;
    }
  });
  return lists.map((list) => list.map(({ text }) => text));
}
