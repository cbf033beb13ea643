// The first pass over the rows: it chooses the vocabulary that fits, and the scales of the plain features.
import type { Host, Kept } from "../../work/host.ts";
import type { Task } from "../../work/task.ts";
import type { Block, Shape, TrainingSet } from "../learner.ts";
import { plainScales } from "./anchors.ts";
import { CENSUS_BYTES_PER_PLACE, type Census, countText, emptyCensus, withoutLonePairs } from "./census.ts";
import { freeMemory, roomFor } from "./room.ts";
import { visitPlain } from "./rows.ts";
import { type Vocabulary, vocabularyOf } from "./vocabulary.ts";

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
}

/** Of the census. */
const FEWEST_PLACES = 2 ** 14;
const MOST_PLACES = 2 ** 19;
export const WORK_PER_CHARACTER = 40;
const WORK_PER_TERM = 1000;

export function charactersOf(block: Block, row: number): number {
  let characters = 0;
  for (const texts of block.texts) characters += texts[row].length + 1;
  return characters;
}

export function charactersIn(block: Block): number {
  let characters = 0;
  for (let row = 0; row < block.rows; row++) characters += charactersOf(block, row);
  return characters;
}

/** A text has fewer terms than characters, so a small table makes a small claim. */
function censusBytes(census: Census, characters: number): number {
  return CENSUS_BYTES_PER_PLACE * Math.min(census.mostPlaces, characters);
}

function* addBlock(tally: Tally, shape: Shape, block: Block, host: Host): Task<void> {
  const addMass = (feature: number, value: number): void => {
    tally.masses[feature] += value * value;
  };
  tally.characters += charactersIn(block);
  const bytes = censusBytes(tally.census, tally.characters);
  yield* host.claim(bytes, "counting words");
  for (let row = 0; row < block.rows; row++) {
    for (let column = 0; column < block.texts.length; column++) {
      countText(tally.census, block.texts[column][row], column, block.weights[row]);
    }
    visitPlain(shape, block, row, addMass);
    yield* host.spend(WORK_PER_CHARACTER * charactersOf(block, row));
  }
  host.release(bytes);
}

function tallyRows(set: TrainingSet, host: Host): Task<Tally> {
  const affordable = Math.max(freeMemory(host) / CENSUS_BYTES_PER_PLACE, FEWEST_PLACES);
  const places = Math.min(MOST_PLACES, 2 ** Math.floor(Math.log2(affordable)));
  return host.fold<Tally>(
    set.blocks.length,
    () => ({ census: emptyCensus(places), masses: new Float64Array(1 + set.featureCount), characters: 0 }),
    function* (tally, index) {
      host.report({ phase: "preparing", fraction: index / set.blocks.length / 2 });
      yield* addBlock(tally, set, yield* host.load(set.blocks[index]), host);
    },
  );
}

export function survey(set: TrainingSet, host: Host): Task<Survey> {
  return host.stage(function* () {
    const { census, masses, characters } = yield* tallyRows(set, host);
    const held: Block[] = [];
    if (host.holdsBlocks) for (const block of set.blocks) held.push(yield* host.load(block));
    const room = roomFor(set, held, characters, host);
    const total = set.classWeights.reduce((sum, weight) => sum + weight);
    yield* host.claim(censusBytes(census, characters), "choosing a vocabulary");
    const vocabulary = vocabularyOf(withoutLonePairs(census, Math.min(1, total / set.rows)), total, room);
    host.release(censusBytes(census, characters));
    yield* host.spend(WORK_PER_TERM * vocabulary.wanted);
    return { vocabulary: yield* host.keep(vocabulary), scales: plainScales(set, masses), characters };
  });
}
