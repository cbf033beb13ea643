// Puts rows in a random order. Files often come grouped by class, and the solver, which takes a few blocks at a time,
// needs every block to be a fair sample. The order is that of a hash, so that twins come to share a block.
import type { Host, Kept } from "../../work/host.ts";
import { ready, type Task } from "../../work/task.ts";
import { bytesPerRow, copyRows, emptyBlock } from "../block.ts";
import type { Block, Shape } from "../learner.ts";
import { charactersIn } from "./survey.ts";
import { likenessOf } from "./twins.ts";

/** The rows that a job holds at once to shuffle them, in pieces. */
export type Pile = Kept<Block>[];

/** Row i of the order is row `rows[i]` of piece `pieces[i]`. */
interface Order {
  pieces: Int32Array;
  rows: Int32Array;
}

/** Dealing into every pile at once would store pieces as the square of the rows, so more piles take more rounds. */
const MOST_WAYS = 16;
const BYTES_PER_STRING = 32;
const WORK_PER_ROW = 1000;
/** A row's number fills the low digits of its sort key, and 26 bits of its hash the high ones. */
const MOST_ROWS = 2 ** 27;

export function heldBytes(shape: Shape, rows: number, characters: number): number {
  return rows * (bytesPerRow(shape) + BYTES_PER_STRING * shape.textCount) + characters;
}

/** The rows of all these pieces, in the order of their hashes. */
export function mixedOrder(shape: Shape, pieces: Block[]): Order {
  const keys = new Float64Array(pieces.reduce((sum, piece) => sum + piece.rows, 0));
  const pieceAt = new Int32Array(keys.length);
  const firsts: number[] = [];
  let place = 0;
  for (const [index, piece] of pieces.entries()) {
    firsts.push(place);
    for (let row = 0; row < piece.rows; row++, place++) {
      keys[place] = (likenessOf(shape, piece, row) >>> 6) * MOST_ROWS + place;
      pieceAt[place] = index;
    }
  }
  const places = new Int32Array(keys.sort().map((key) => key % MOST_ROWS));
  return { pieces: places.map((at) => pieceAt[at]), rows: places.map((at) => at - firsts[pieceAt[at]]) };
}

/** The rows of the order from `from` up to `to`, as one block. */
function gather(shape: Shape, pieces: Block[], order: Order, from: number, to: number): Block {
  const taken = pieces.map((): number[] => []);
  for (let i = from; i < to; i++) taken[order.pieces[i]].push(order.rows[i]);
  const block = emptyBlock(to - from, shape);
  let at = 0;
  for (const [index, rows] of taken.entries()) {
    copyRows(pieces[index], rows, block, at);
    at += rows.length;
  }
  block.texts = pieces[0].texts.map((_, column) =>
    taken.flatMap((rows, index) => rows.map((row) => pieces[index].texts[column][row])),
  );
  return block;
}

/** Deals a pile into `ways` smaller ones, half of `pileBytes` at a time. */
function* dealOnce(shape: Shape, pile: Pile, ways: number, pileBytes: number, host: Host): Task<Pile[]> {
  const { piles } = yield* host.iterate(
    () => ready({ piles: Array.from({ length: ways }, (): Pile => []), next: 0 }),
    function* (state) {
      const pieces: Block[] = [];
      for (let bytes = 0; bytes < pileBytes / 2 && state.next < pile.length; state.next++) {
        const piece = yield* host.load(pile[state.next]);
        host.drop(pile[state.next]);
        pieces.push(piece);
        bytes += heldBytes(shape, piece.rows, charactersIn(piece));
      }
      const order = mixedOrder(shape, pieces);
      for (const [way, smaller] of state.piles.entries()) {
        const [from, to] = [way, way + 1].map((edge) => Math.ceil((edge * order.rows.length) / ways));
        if (from < to) smaller.push(yield* host.keep(gather(shape, pieces, order, from, to)));
      }
      yield* host.spend(WORK_PER_ROW * order.rows.length);
      return state.next === pile.length;
    },
  );
  return piles;
}

/** Deals a pile that would take `bytes` into piles of about `pileBytes` or less, and drops its pieces. */
export function* deal(shape: Shape, pile: Pile, bytes: number, pileBytes: number, host: Host): Task<Pile[]> {
  const count = Math.ceil(bytes / pileBytes);
  if (count <= 1) return [pile];
  const ways = Math.ceil(count / Math.ceil(count / MOST_WAYS));
  const piles = yield* dealOnce(shape, pile, ways, pileBytes, host);
  return yield* host.fold<Pile[]>(
    ways,
    () => [],
    function* (all, way) {
      const dealt = yield* deal(shape, piles[way], bytes / ways, pileBytes, host);
      all.push(...dealt.map((pieces) => [...pieces]));
    },
  );
}
