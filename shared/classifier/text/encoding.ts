// Encodes the rows into the solver's blocks, a pile at a time.
import type { Host, Kept } from "../../work/host.ts";
import type { Task } from "../../work/task.ts";
import type { Block, TrainingSet } from "../learner.ts";
import { deal, heldBytes, mixedOrder, type Pile } from "./piles.ts";
import { RowEncoder } from "./row-encoder.ts";
import type { Rows } from "./rows.ts";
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
const PILE_BYTES = 8 * 2 ** 20;

function* keepRows(encoder: RowEncoder, encoded: Encoded, host: Host): Task<void> {
  if (host.holdsBlocks) yield* host.claim(encoder.bytes, "the rows' terms and probabilities");
  const rows = encoder.take();
  encoded.blocks.push(yield* host.keep({ ...rows, twins: findTwins(rows) }));
  encoded.mostFeatures = Math.max(encoded.mostFeatures, encoder.mostFeatures);
  encoded.greatestSquare = Math.max(encoded.greatestSquare, encoder.greatestSquare);
}

function* encodePile(pile: Pile, encoder: RowEncoder, encoded: Encoded, host: Host): Task<void> {
  const pieces: Block[] = [];
  for (const kept of pile) {
    pieces.push(yield* host.load(kept));
    host.drop(kept);
  }
  const order = mixedOrder(encoder.shape, pieces);
  const blockBytes = host.holdsBlocks ? HELD_BLOCK_BYTES : STORED_BLOCK_BYTES;
  let lastLikeness: number | undefined;
  for (let place = 0; place < order.rows.length; place++) {
    const piece = pieces[order.pieces[place]];
    const row = order.rows[place];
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
    const bytes = heldBytes(set, set.rows, survey.characters);
    const piles = host.holdsBlocks ? [set.blocks] : yield* deal(set, set.blocks, bytes, PILE_BYTES, host);
    const encoder = new RowEncoder(set, vocabulary, survey.scales);
    return yield* host.fold<Encoded>(
      piles.length,
      () => ({ blocks: [], foldRows: [], mostFeatures: 0, greatestSquare: 0 }),
      (encoded, index) => {
        host.report({ phase: "preparing", fraction: (1 + index / piles.length) / 2 });
        return encodePile(piles[index], encoder, encoded, host);
      },
    );
  });
}
