// The first pass over the rows: it chooses the vocabulary that fits, and the scales of the plain features.
import type { Host, Kept } from "../../work/host.ts";
import type { Task } from "../../work/task.ts";
import type { Block, Shape, TrainingSet } from "../learner.ts";
import { plainScales } from "./anchors.ts";
import { CENSUS_BYTES_PER_PLACE, type Census, countText, emptyCensus } from "./census.ts";
import { rowsBytes, visitPlain, widthOf } from "./rows.ts";
import { type Room, type Vocabulary, vocabularyOf } from "./vocabulary.ts";

export interface Survey {
  vocabulary: Kept<Vocabulary>;
  /** By which the solver multiplies each plain feature. */
  scales: Float64Array;
  characters: number;
}

interface Tally {
  census: Census;
  /** The sum of each plain feature's squares. */
  masses: Float64Array;
  characters: number;
  entries: number;
}

/** Beyond this, more terms make a model larger and hardly better. */
const MOST_TERMS = 200_000;
const MOST_PLACES = 2 ** 19;
/** With fewer lines than this, a refusal serves better than a model. */
const FEWEST_LINES = 2000;
const MOST_MATRIX_BYTES = 256 * 2 ** 20;
/** Of the memory that the rows leave. The rest is for the vocabulary, the held-out scores and the model. */
const MATRIX_SHARE = 0.7;
/** What a job holds of its rows at once: a pile being mixed, or a group of blocks and one on its way from storage. */
const STREAMING_BYTES = 20 * 2 ** 20;
/** Outside kernel memory: a term's key and spelling, a word's text, and the arrays that encode and round by term. */
export const BYTES_PER_TERM = 50;
export const WORK_PER_CHARACTER = 40;
const WORK_PER_TERM = 1000;

/** The matrix has two lines for each plain feature: its weights, and their anchors. */
export function plainBytes(shape: Shape): number {
  return 2 * (1 + shape.featureCount) * 4 * widthOf(shape);
}

function roomFor(shape: Shape, entries: number, host: Host): Room {
  const width = widthOf(shape);
  const rows = host.holdsBlocks ? rowsBytes(shape.rows, entries, width) : STREAMING_BYTES;
  const left = host.limits.memory - host.memory - rows - 3 * plainBytes(shape);
  const lines = Math.floor(Math.min(MATRIX_SHARE * left, MOST_MATRIX_BYTES) / (4 * width));
  const terms = Math.min(MOST_TERMS, host.limits.features - shape.featureCount);
  return { terms: Math.max(terms, 0), lines: Math.max(lines, FEWEST_LINES) };
}

export function charactersOf(block: Block, row: number): number {
  let characters = 0;
  for (const texts of block.texts) characters += texts[row].length + 1;
  return characters;
}

/** A text has fewer terms than characters, so a small table makes a small claim. */
function censusBytes(census: Census, characters: number): number {
  return CENSUS_BYTES_PER_PLACE * Math.min(census.mostPlaces, characters);
}

function* addBlock(tally: Tally, shape: Shape, block: Block, host: Host): Task<void> {
  const addMass = (feature: number, value: number): void => {
    tally.masses[feature] += value * value;
    tally.entries++;
  };
  for (let row = 0; row < block.rows; row++) tally.characters += charactersOf(block, row);
  const bytes = censusBytes(tally.census, tally.characters);
  yield* host.claim(bytes, "counting words");
  for (let row = 0; row < block.rows; row++) {
    for (let column = 0; column < block.texts.length; column++) {
      tally.entries += countText(tally.census, block.texts[column][row], column, block.weights[row]);
    }
    visitPlain(shape, block, row, addMass);
    yield* host.spend(WORK_PER_CHARACTER * charactersOf(block, row));
  }
  host.release(bytes);
}

export function survey(set: TrainingSet, host: Host): Task<Survey> {
  return host.stage(function* () {
    const affordable = (host.limits.memory - host.memory) / CENSUS_BYTES_PER_PLACE;
    const places = Math.min(MOST_PLACES, 2 ** Math.floor(Math.log2(Math.max(affordable, 8 * FEWEST_LINES))));
    const masses = new Float64Array(1 + set.featureCount);
    const { census, entries, characters, ...tally } = yield* host.fold<Tally>(
      set.blocks.length,
      () => ({ census: emptyCensus(places), masses, characters: 0, entries: 0 }),
      function* (sum, index) {
        host.report({ phase: "preparing", fraction: index / set.blocks.length });
        yield* addBlock(sum, set, yield* host.load(set.blocks[index]), host);
      },
    );
    const room = roomFor(set, entries, host);
    yield* host.claim(censusBytes(census, characters), "choosing a vocabulary");
    const total = set.classWeights.reduce((sum, weight) => sum + weight);
    const vocabulary = vocabularyOf(census, set.rows, total, room);
    host.release(censusBytes(census, characters));
    yield* host.spend(WORK_PER_TERM * vocabulary.keys.length);
    return { vocabulary: yield* host.keep(vocabulary), scales: plainScales(set, tally.masses), characters };
  });
}
