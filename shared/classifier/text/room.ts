// How large a vocabulary the memory limit leaves room for.
import type { Host } from "../../work/host.ts";
import type { Block, Shape } from "../learner.ts";
import { visitTerms } from "./dictionary.ts";
import { rowsBytes, widthOf } from "./rows.ts";
import type { Spelt } from "./spelling.ts";
import { termsOf } from "./terms.ts";
import type { Room } from "./vocabulary.ts";

/** Beyond these, a model gets larger and hardly better. */
const MOST_TERMS = 200_000;
const MOST_WEIGHT_BYTES = 256 * 2 ** 20;
/** Of the memory that the rows leave. The rest is for the held-out scores and the model. */
const VOCABULARY_SHARE = 0.8;
/** What a job holds of its rows at once: a pile being mixed, or a group of blocks and one on its way to storage. */
export const STREAMING_BYTES = 20 * 2 ** 20;
const SAMPLED_ROWS = 300;

/** What a job has claimed depends on where it last stopped, and its model must not. */
export function freeMemory(host: Host): number {
  return host.limits.memory - (host.holdsBlocks ? host.memory : 0);
}

/** The matrix has two lines for each plain feature: its weights, and their anchors. A certificate needs twice that. */
export function plainBytes(shape: Shape): number {
  return 2 * (1 + shape.featureCount) * 4 * widthOf(shape);
}

/** Outside kernel memory: the keys, the spellings, the words' texts, and the arrays that encode and round by term. */
export function vocabularyBytes({ keys, spellings, words }: Spelt): number {
  return 30 * keys.length + 8 * spellings.indexes.length + 50 * words.terms.length;
}

/** The terms of all rows, from a sample. A smaller vocabulary may mean more, since it spells more words out. */
function entriesOf(vocabulary: Spelt, shape: Shape, blocks: Block[], characters: number): number {
  const stride = Math.ceil(shape.rows / SAMPLED_ROWS);
  let entries = 0;
  let sampled = 0;
  for (const { rows, texts } of blocks) {
    for (let row = 0; row < rows; row += stride) {
      texts.forEach((cells, column) => {
        const known = new Set<number>();
        visitTerms(vocabulary, termsOf(cells[row], column), cells[row], column, (term) => known.add(term));
        entries += known.size;
        sampled += cells[row].length + 1;
      });
    }
  }
  return (entries * characters) / sampled + shape.rows * (1 + shape.numberCount + shape.levelCounts.length);
}

/** `held` are the rows of a request. A job holds none for long. */
export function roomFor(shape: Shape, held: Block[], characters: number, host: Host): Room {
  const width = widthOf(shape);
  const free = freeMemory(host) - 3 * plainBytes(shape);
  return {
    terms: Math.max(Math.min(MOST_TERMS, host.limits.features - shape.featureCount), 0),
    shareOf(vocabulary): number {
      const { lineCount, words, spellings, keys } = vocabulary;
      const weights = 4 * width * (lineCount + words.terms.length);
      const needed = weights + 4 * keys.length + 8 * spellings.indexes.length + vocabularyBytes(vocabulary);
      const rows = host.holdsBlocks
        ? rowsBytes(shape.rows, entriesOf(vocabulary, shape, held, characters), width)
        : STREAMING_BYTES;
      return Math.min((VOCABULARY_SHARE * (free - rows)) / needed, MOST_WEIGHT_BYTES / weights);
    },
  };
}
