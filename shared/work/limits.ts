import { count } from "../phrases.ts";
import { Refusal } from "../refusal.ts";

/** The sizes that a caller may ask for. The values are in the contracts. */
export interface Limits {
  /** Rows times columns of one table. */
  cells: number;
  columns: number;
  /** Constraints, counting each level of a margin and each column of `match`. */
  constraints: number;
  expressionLength: number;
  expressionDepth: number;
  classes: number;
  /** Of a classifier: number columns, levels and n-grams. */
  features: number;
  /** Numbers and labels in the answer. */
  answerValues: number;
  /** Bytes held at once. */
  memory: number;
  /** Counted work. One unit is about a nanosecond of one core. */
  work: number;
  /** A sentence that tells this caller how to get past a limit. */
  wayRound: string;
}

export type LimitName = Exclude<keyof Limits, "wayRound">;

/** `what` completes "needs 1,200 …", as in "classes". */
export function checkLimit(limits: Limits, name: LimitName, asked: number, what: string, path = ""): void {
  if (asked <= limits[name]) return;
  const message =
    `This request needs ${count(asked)} ${what}, and the limit "${name}" is ${count(limits[name])}. ` + limits.wayRound;
  throw new Refusal("too_large", message, path ? [{ path, message }] : []);
}

/** Only expressions keep a limit, because their parser recurses. */
export const NO_LIMITS: Limits = {
  cells: Infinity,
  columns: Infinity,
  constraints: Infinity,
  expressionLength: Infinity,
  expressionDepth: 500,
  classes: Infinity,
  features: Infinity,
  answerValues: Infinity,
  memory: Infinity,
  work: Infinity,
  wayRound: "Split it into smaller parts.",
};
