// Encodes the rows in a random order. Files often come grouped by class, and the solver, which takes one block at a
// time, needs every block to be a fair sample.
import { shuffledOrder } from "../../random.ts";
import type { Host, Kept } from "../../work/host.ts";
import { ready, type Task } from "../../work/task.ts";
import type { Block, TrainingSet } from "../learner.ts";
import { RowEncoder, type Rows } from "./rows.ts";
import { charactersOf, type Survey, WORK_PER_CHARACTER } from "./survey.ts";
import type { Vocabulary } from "./vocabulary.ts";

export interface Encoded {
  blocks: Kept<Rows>[];
  /** How many rows each fold holds out. */
  foldRows: number[];
  mostFeatures: number;
  greatestSquare: number;
}

/** Each load of a stored block is slow, so those are large. A held one is small, and so is the waste in making it. */
const STORED_BLOCK_BYTES = 4 * 2 ** 20;
const HELD_BLOCK_BYTES = 2 ** 20;
/** A pile is the rows that a job holds at once to shuffle them. */
const PILE_BYTES = 8 * 2 ** 20;

function pileCount(set: TrainingSet, characters: number): number {
  const rowBytes = 13 + 8 * set.numberCount + 4 * set.levelCounts.length + 32 * set.textCount;
  return Math.ceil((set.rows * rowBytes + characters) / PILE_BYTES);
}

function someRows(block: Block, rows: Int32Array): Block {
  function pick<Cells extends Int8Array | Int32Array | Float64Array>(cells: Cells): Cells {
    const picked = cells.slice(0, (cells.length / block.rows) * rows.length) as Cells;
    for (let i = 0; i < picked.length; i++) {
      picked[i] = cells[Math.floor(i / rows.length) * block.rows + rows[i % rows.length]];
    }
    return picked;
  }
  return {
    rows: rows.length,
    labels: pick(block.labels),
    weights: pick(block.weights),
    folds: pick(block.folds),
    numbers: pick(block.numbers),
    levels: pick(block.levels),
    texts: block.texts.map((texts) => Array.from(rows, (row) => texts[row])),
  };
}

/** Deals the rows of every block into piles. Each pile is a list of pieces. */
function deal(blocks: Kept<Block>[], count: number, host: Host): Task<Kept<Block>[][]> {
  return host.fold(
    blocks.length,
    () => Array.from({ length: count }, (): Kept<Block>[] => []),
    function* (piles, index) {
      const block = yield* host.load(blocks[index]);
      const order = shuffledOrder(block.rows, index);
      for (let share = 0; share < count; share++) {
        const [from, to] = [share, share + 1].map((edge) => Math.ceil((edge * block.rows) / count));
        if (from < to) piles[(index + share) % count].push(yield* host.keep(someRows(block, order.subarray(from, to))));
      }
      host.drop(blocks[index]);
      yield* host.spend(200 * block.rows);
    },
  );
}

function* keepRows(encoder: RowEncoder, encoded: Encoded, host: Host): Task<void> {
  if (host.holdsBlocks) yield* host.claim(encoder.bytes, "the rows' terms and probabilities");
  encoded.blocks.push(yield* host.keep(encoder.take()));
  encoded.mostFeatures = Math.max(encoded.mostFeatures, encoder.mostFeatures);
  encoded.greatestSquare = Math.max(encoded.greatestSquare, encoder.greatestSquare);
}

function* encodePile(pile: Kept<Block>[], encoder: RowEncoder, encoded: Encoded, host: Host): Task<void> {
  const pieces: Block[] = [];
  const firstRows = [0];
  for (const kept of pile) {
    const piece = yield* host.load(kept);
    firstRows.push(firstRows[pieces.length] + piece.rows);
    pieces.push(piece);
    host.drop(kept);
  }
  const pieceOfRow = new Int32Array(firstRows[pieces.length]);
  for (let piece = 0; piece < pieces.length; piece++) pieceOfRow.fill(piece, firstRows[piece], firstRows[piece + 1]);
  const blockBytes = host.holdsBlocks ? HELD_BLOCK_BYTES : STORED_BLOCK_BYTES;
  for (const place of shuffledOrder(pieceOfRow.length, encoded.blocks.length)) {
    const piece = pieces[pieceOfRow[place]];
    const row = place - firstRows[pieceOfRow[place]];
    encoder.add(piece, row);
    const fold = piece.folds[row];
    if (fold >= 0) encoded.foldRows[fold] = (encoded.foldRows[fold] ?? 0) + 1;
    if (encoder.bytes >= blockBytes) yield* keepRows(encoder, encoded, host);
    yield* host.spend(2 * WORK_PER_CHARACTER * charactersOf(piece, row));
  }
  if (encoder.bytes > 0) yield* keepRows(encoder, encoded, host);
}

/** Drops the set's own blocks. */
export function encodeRows(set: TrainingSet, survey: Survey, vocabulary: Vocabulary, host: Host): Task<Encoded> {
  return host.stage(function* () {
    const count = host.holdsBlocks ? 1 : pileCount(set, survey.characters);
    const piles = yield* count > 1 ? deal(set.blocks, count, host) : ready([set.blocks]);
    const encoder = new RowEncoder(set, vocabulary, survey.scales);
    return yield* host.fold<Encoded>(
      count,
      () => ({ blocks: [], foldRows: [], mostFeatures: 0, greatestSquare: 0 }),
      (encoded, index) => encodePile(piles[index], encoder, encoded, host),
    );
  });
}
