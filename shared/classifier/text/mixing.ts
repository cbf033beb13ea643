// Encodes the rows in a random order. Files often come grouped by class, and the solver, which takes one block at a
// time, needs every block to be a fair sample. The order is that of a hash, so that twins come to share a block.
import type { Host, Kept } from "../../work/host.ts";
import { ready, type Task } from "../../work/task.ts";
import type { Block, Shape, TrainingSet } from "../learner.ts";
import { RowEncoder, type Rows } from "./rows.ts";
import { charactersOf, type Survey, WORK_PER_CHARACTER } from "./survey.ts";
import { findTwins, likenessOf } from "./twins.ts";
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
const TWINS_OVERRUN = 1.25;
/** A pile is the rows that a job holds at once to shuffle them. */
const PILE_BYTES = 8 * 2 ** 20;

function pileCount(set: TrainingSet, characters: number): number {
  const rowBytes = 13 + 8 * set.numberCount + 4 * set.levelCounts.length + 32 * set.textCount;
  return Math.ceil((set.rows * rowBytes + characters) / PILE_BYTES);
}

/** A row's number fills the low digits of its sort key, and 26 bits of its hash the high ones. */
const MOST_ROWS = 2 ** 27;

/** The rows of these blocks, numbered through them all, in the order of their hashes. */
function mixedOrder(shape: Shape, blocks: Block[]): Int32Array {
  const keys = new Float64Array(blocks.reduce((sum, block) => sum + block.rows, 0));
  let place = 0;
  for (const block of blocks) {
    for (let row = 0; row < block.rows; row++, place++) {
      keys[place] = (likenessOf(shape, block, row) >>> 6) * MOST_ROWS + place;
    }
  }
  return new Int32Array(keys.sort().map((key) => key % MOST_ROWS));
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
function deal(set: TrainingSet, count: number, host: Host): Task<Kept<Block>[][]> {
  const { blocks } = set;
  return host.fold(
    blocks.length,
    () => Array.from({ length: count }, (): Kept<Block>[] => []),
    function* (piles, index) {
      const block = yield* host.load(blocks[index]);
      const order = mixedOrder(set, [block]);
      for (let share = 0; share < count; share++) {
        const [from, to] = [share, share + 1].map((edge) => Math.ceil((edge * block.rows) / count));
        if (from < to) piles[share].push(yield* host.keep(someRows(block, order.subarray(from, to))));
      }
      host.drop(blocks[index]);
      yield* host.spend(500 * block.rows);
    },
  );
}

function* keepRows(encoder: RowEncoder, encoded: Encoded, host: Host): Task<void> {
  if (host.holdsBlocks) yield* host.claim(encoder.bytes, "the rows' terms and probabilities");
  const rows = encoder.take();
  encoded.blocks.push(yield* host.keep({ ...rows, twins: findTwins(rows) }));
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
  let lastLikeness: number | undefined;
  for (const place of mixedOrder(encoder.shape, pieces)) {
    const piece = pieces[pieceOfRow[place]];
    const row = place - firstRows[pieceOfRow[place]];
    if (encoder.bytes >= blockBytes) {
      // A full block runs on to the end of a group of twins, within reason.
      const likeness = likenessOf(encoder.shape, piece, row);
      if (likeness !== (lastLikeness ?? likeness) || encoder.bytes >= TWINS_OVERRUN * blockBytes) {
        yield* keepRows(encoder, encoded, host);
      }
      lastLikeness = encoder.bytes > 0 ? likeness : undefined;
    }
    encoder.add(piece, row);
    const fold = piece.folds[row];
    if (fold >= 0) encoded.foldRows[fold] = (encoded.foldRows[fold] ?? 0) + 1;
    yield* host.spend(2 * WORK_PER_CHARACTER * charactersOf(piece, row));
  }
  if (encoder.bytes > 0) yield* keepRows(encoder, encoded, host);
}

/** Drops the set's own blocks. */
export function encodeRows(set: TrainingSet, survey: Survey, vocabulary: Vocabulary, host: Host): Task<Encoded> {
  return host.stage(function* () {
    const count = host.holdsBlocks ? 1 : pileCount(set, survey.characters);
    const piles = yield* count > 1 ? deal(set, count, host) : ready([set.blocks]);
    const encoder = new RowEncoder(set, vocabulary, survey.scales);
    return yield* host.fold<Encoded>(
      count,
      () => ({ blocks: [], foldRows: [], mostFeatures: 0, greatestSquare: 0 }),
      (encoded, index) => {
        host.report({ phase: "preparing", fraction: (1 + index / count) / 2 });
        return encodePile(piles[index], encoder, encoded, host);
      },
    );
  });
}
