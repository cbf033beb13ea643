import assert from "node:assert/strict";
import type { Columns } from "./data/tables.ts";
import type { PeerResult } from "./peers.ts";

export type OperationName = "solve" | "reweight" | "measure" | "train" | "classify" | "evaluate";

/** One request, to be timed through every interface beside its peers. */
export interface Case<Answer> {
  operation: OperationName;
  /** The request's key for the table. Without one, each column is a key of the request. */
  tableKey?: string;
  columns: Columns;
  /** The rest of the request. */
  fields: object;
  peers(csv: string): PeerResult[] | Promise<PeerResult[]>;
  /** Throws unless the answer is right by its own evidence, and agrees with each peer. */
  check(answer: Answer, peers: PeerResult[]): void | Promise<void>;
}

/** Cases by name. Each makes its data only when its turn comes. */
// biome-ignore lint/suspicious/noExplicitAny: each case has its own type of answer
export type Cases = Record<string, () => Case<any> | Promise<Case<any>>>;

export function assertNear(got: number, expected: number, tolerance: number, what: string): void {
  assert(Math.abs(got - expected) <= tolerance, `${what} is ${got}, and should be within ${tolerance} of ${expected}`);
}
