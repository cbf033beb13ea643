// Deals rows into folds as cards are dealt: shuffled, class by class, so that every fold gets its share of each class.
import { mix, shuffledOrder } from "../random.ts";
import { type Block, type FoldPlan, NO_FOLD, type Shape } from "./learner.ts";

/** Enough to tell penalties apart and to place a quantile, and few enough to hold with their scores. */
const MOST_HELD_OUT = 20_000;
const MOST_SCORES = 1e6;
/** Patterns past this many are dealt by their hash, which keeps copies together but stratifies only on average. */
const MOST_REMEMBERED = 50_000;
const SEED = 1957;

export interface Dealer extends FoldPlan {
  /** Rows dealt so far, by class. */
  dealt: Int32Array;
  /** The fold of each pattern seen so far. */
  remembered: Map<number, number>;
  heldOut: number;
}

export function affordablePlan(wish: FoldPlan, { rows, classCount }: Shape): FoldPlan {
  const most = Math.min(MOST_HELD_OUT, MOST_SCORES / classCount);
  const folds = Math.max(wish.folds, Math.ceil(rows / most));
  return { folds, tried: Math.max(1, Math.min(wish.tried, Math.floor((most * folds) / rows))) };
}

export function dealerBytes({ rows }: Shape): number {
  return 40 * Math.min(rows, MOST_REMEMBERED);
}

export function newDealer(plan: FoldPlan, classCount: number): Dealer {
  return { ...plan, dealt: new Int32Array(classCount), remembered: new Map(), heldOut: 0 };
}

/** Sets the block's folds. With `patterns`, rows of one pattern share a fold. A class's first row is never held out. */
export function deal(dealer: Dealer, block: Block, patterns: Int32Array | undefined): void {
  const { dealt, remembered, folds, tried } = dealer;
  const nextCard = (label: number): number => (dealt[label] === 0 ? NO_FOLD : (dealt[label] + label) % folds);
  for (const row of shuffledOrder(block.rows, SEED)) {
    const label = block.labels[row];
    let fold = patterns && remembered.get(patterns[row]);
    if (fold === undefined || dealt[label] === 0) {
      fold = nextCard(label);
      dealt[label]++;
      if (patterns && (remembered.size < MOST_REMEMBERED || fold === NO_FOLD)) remembered.set(patterns[row], fold);
      else if (patterns) fold = mix(patterns[row]) % folds;
    }
    if (fold === NO_FOLD || fold >= tried) continue;
    block.folds[row] = fold;
    dealer.heldOut++;
  }
}
