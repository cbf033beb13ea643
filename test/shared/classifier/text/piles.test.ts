import { expect, test } from "vitest";
import { deal, heldBytes } from "../../../../shared/classifier/text/piles.ts";
import { runInterrupted } from "../../../support/interrupted.ts";
import { range } from "../support.ts";
import { setOf, textRows } from "./support.ts";

/** Deals rows that come grouped by class into about `count` piles, and reads those back. */
function dealt(count, every) {
  const rows = textRows({ rows: 200 * count, classes: 4, noise: 0 }).map((row, id) => ({
    ...row,
    numbers: [id, -id - 1],
    levels: [id % 3],
  }));
  const characters = rows.reduce((sum, { text }) => sum + text.length + 1, 0);
  function* task(host) {
    const set = yield* setOf(rows, host, { parts: 2 * count, levelCounts: [3] });
    const bytes = heldBytes(set, rows.length, characters);
    return yield* deal(set, set.blocks, bytes, Math.ceil(bytes / count), host);
  }
  function* finish(piles, host) {
    const read = piles.map(() => []);
    for (const [index, pile] of piles.entries()) {
      for (const kept of pile) {
        const { rows: size, texts, labels, weights, numbers, levels } = yield* host.load(kept);
        const rowAt = (i) => ({
          text: texts[0][i],
          label: labels[i],
          weight: weights[i],
          numbers: [numbers[i], numbers[size + i]],
          levels: [levels[i] - 2],
        });
        read[index].push(...range(size, rowAt));
      }
    }
    return { piles: read, pieces: piles.flat().length };
  }
  return { rows, ...runInterrupted(task, { every, finish }).result };
}

test.each([1, 5, 40])("%i piles hold every row once, and each is a small, fair sample", (count) => {
  const { rows, piles } = dealt(count, 3);
  expect(piles.flat().sort((a, b) => a.numbers[0] - b.numbers[0])).toEqual(rows);
  for (const pile of piles) {
    expect(pile.length).toBeLessThan(250);
    expect(new Set(pile.map(({ label }) => label)).size).toBe(4);
  }
});

test("the pieces do not grow as the square of the piles", () => {
  expect(dealt(200, Infinity).pieces).toBeLessThan(2 * 16 * 220);
});
