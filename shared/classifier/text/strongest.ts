import { MAGNITUDES } from "./dictionary.ts";
import type { Solver } from "./solver.ts";

const WORDS_PER_CLASS = 10;

/**
 * For each class, the words that favour it most, best first. The words must have been summed. A word's strength is
 * its weight per unit of length, so a word of one row, which the penalty holds back, seldom beats a common one.
 */
export function strongestWords({ matrix, problem }: Solver): string[][] {
  const { words, sizes } = problem.vocabulary;
  return Array.from({ length: matrix.classCount }, (_, k) => {
    let best: { text: string; strength: number }[] = [];
    words.terms.forEach((term, word) => {
      const strength = matrix.values[matrix.termLines[term] * matrix.width + k] / MAGNITUDES[sizes[term]];
      if (strength <= (best[WORDS_PER_CLASS - 1]?.strength ?? 0)) return;
      const text = words.texts[word].toLowerCase();
      if (best.some((other) => other.text === text && other.strength >= strength)) return;
      best = [...best.filter((other) => other.text !== text), { text, strength }]
        .sort((a, b) => b.strength - a.strength)
        .slice(0, WORDS_PER_CLASS);
    });
    return best.map(({ text }) => text);
  });
}
