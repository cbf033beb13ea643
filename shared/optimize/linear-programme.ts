// Linear programmes in Farkas's form: either a target is a non-negative combination of columns, or a hyperplane
// separates it from them. Solved as non-negative least squares (Lawson and Hanson), which cannot cycle and needs no
// full rank, with columns generated on demand, so that only a few of them are ever in memory.
import type { Host } from "../work/host.ts";
import { ready, type Task } from "../work/task.ts";
import {
  addColumn,
  type ColumnBasis,
  combination,
  coordinates,
  emptyBasis,
  remainder,
  removeColumn,
} from "./column-basis.ts";
import { inner } from "./vectors.ts";

/** One pass over all columns. Returns a few with large direction·column, the largest among them. */
export type Pricing = (direction: Float64Array) => Task<Float64Array[]>;

export interface Projection {
  outcome: "inside" | "outside" | "undecided";
  /** Outside: a unit vector with direction·column <= 0 for every column, and direction·target = distance. */
  direction: Float64Array;
  distance: number;
  /** Those that make up the nearest point, at unit length: a good start for a like target. */
  columns: Float64Array[];
}

interface Search {
  basis: ColumnBasis;
  /** Of the basis's columns, all positive. */
  amounts: number[];
  candidates: Float64Array[];
  direction: Float64Array;
  distance: number;
  passes: number;
  outcome: Projection["outcome"];
}

/** A unit column this near the hyperplane lies on it: a few hundred roundings. */
export const ON_HYPERPLANE = 1e-13;
/** A remainder this small a share of the target is the rounding of the factorisation. */
const NO_DISTANCE = 4e-15;
/** Far more than any programme has needed. They end a search that rounding has sent in circles. */
const PASSES_PER_DIMENSION = 200;
const ENTRIES_PER_CANDIDATE = 4;

/** The point nearest to `target` in the cone of the columns. `known` are columns to try before the first pass. */
export function* projectOntoCone(
  target: Float64Array,
  price: Pricing,
  host: Host,
  known: Float64Array[] = [],
): Task<Projection> {
  const size = target.length;
  const bytes = 48 * size * size;
  yield* host.claim(bytes, "a linear programme");
  const negligible = NO_DISTANCE * Math.sqrt(inner(target, target));
  const start = (): Task<Search> => {
    const search = { basis: emptyBasis(size), amounts: [], candidates: unitColumns(known), passes: 0 };
    return ready({ ...search, ...heading(target.slice()), outcome: "undecided" });
  };
  const { outcome, direction, distance, basis } = yield* host.iterate(start, function* (search) {
    if (search.candidates.length === 0 && search.distance > negligible) {
      search.candidates = unitColumns(yield* price(search.direction));
      search.passes++;
      if (!bestCandidate(search)) search.outcome = "outside";
    }
    yield* useCandidates(search, target, negligible, host);
    if (search.distance <= negligible) search.outcome = "inside";
    return search.outcome !== "undecided" || search.passes > PASSES_PER_DIMENSION * size;
  });
  host.release(bytes);
  return { outcome, direction, distance, columns: basis.columns };
}

function heading(vector: Float64Array): { direction: Float64Array; distance: number } {
  const distance = Math.sqrt(inner(vector, vector));
  if (distance > 0) for (let i = 0; i < vector.length; i++) vector[i] /= distance;
  return { direction: vector, distance };
}

function unitColumns(columns: Float64Array[]): Float64Array[] {
  return columns.map((column) => heading(column.slice()).direction);
}

function bestCandidate({ candidates, direction }: Search): Float64Array | undefined {
  let best: Float64Array | undefined;
  let bestGain = ON_HYPERPLANE;
  for (const candidate of candidates) {
    const gain = inner(candidate, direction);
    if (gain > bestGain) [best, bestGain] = [candidate, gain];
  }
  return best;
}

function* useCandidates(search: Search, target: Float64Array, negligible: number, host: Host): Task<void> {
  const size = target.length;
  const mostEntries = ENTRIES_PER_CANDIDATE * search.candidates.length;
  for (let entries = 0; entries < mostEntries && search.distance > negligible; entries++) {
    const column = bestCandidate(search);
    if (!column) break;
    addColumn(search.basis, column);
    search.amounts.push(0);
    refit(search, target);
    yield* host.spend(size * (6 * size + search.candidates.length));
  }
  search.candidates = [];
}

/** Moves the amounts towards their least-squares values, and lets go of each column whose amount reaches 0. */
function refit(search: Search, target: Float64Array): void {
  for (;;) {
    const { basis, amounts } = search;
    const along = coordinates(basis, target);
    const wanted = combination(basis, along);
    let leaving = -1;
    let reach = Infinity;
    for (let k = 0; k < wanted.length; k++) {
      const share = wanted[k] > 0 ? Infinity : amounts[k] / (amounts[k] - wanted[k]) || 0;
      if (share < reach) [leaving, reach] = [k, share];
    }
    if (leaving < 0) {
      Object.assign(search, heading(remainder(basis, along)), { amounts: wanted });
      return;
    }
    search.amounts = amounts.map((amount, k) => Math.max(0, amount + reach * (wanted[k] - amount)));
    search.amounts.splice(leaving, 1);
    removeColumn(basis, leaving);
  }
}

/**
 * For pricing: the position of the largest positive score in each of `count` interleaved stripes. That includes the
 * largest of all, and gives more varied columns than the `count` largest would.
 */
export function leadingScores(scores: Float64Array, count: number, length = scores.length): number[] {
  const leaders: number[] = new Array(Math.min(count, length)).fill(-1);
  const best = new Float64Array(leaders.length);
  for (let i = 0, stripe = 0; i < length; i++, stripe = stripe + 1 === count ? 0 : stripe + 1) {
    if (scores[i] > best[stripe]) {
      best[stripe] = scores[i];
      leaders[stripe] = i;
    }
  }
  return leaders.filter((position) => position >= 0);
}
