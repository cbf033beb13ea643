// Statements, targets and limits in words.
import { figure, quote } from "../phrases.ts";
import { marginName } from "./margins.ts";
import type { Extent } from "./part-reader.ts";
import type { Bounds } from "./problem.ts";
import { isMargin, type Statement } from "./statements.ts";

const LONGEST_EXPRESSION = 60;
/** Enough to give back any number that a person wrote. */
const DIGITS_WRITTEN = 15;
const DIGITS_WORKED_OUT = 6;
/** Digits of its quantity's range to which an attainable value is known. */
const DIGITS_KNOWN = 12;

function bare(source: string): string {
  return source.length > LONGEST_EXPRESSION ? quote(source) : source;
}

export function givenOf({ given }: Statement): string {
  return given ? ` given ${bare(given.expression.source)}` : "";
}

export function nameOf(statement: Statement): string {
  const subject = isMargin(statement) ? marginName(statement) : bare(statement.expression.source);
  return `the ${statement.kind} of ${subject}${givenOf(statement)}`;
}

export function targetOf({ min, max }: Extent): string {
  const [least, most] = [figure(min, DIGITS_WRITTEN), figure(max, DIGITS_WRITTEN)];
  if (min === max) return least;
  if (max === Infinity) return `at least ${least}`;
  return min === -Infinity ? `at most ${most}` : `from ${least} to ${most}`;
}

export function holding(statement: Statement): string {
  const verb = isMargin(statement) ? "are" : "is";
  if (statement.origin === "match") return `${nameOf(statement)} ${verb} matched`;
  return `${nameOf(statement)} ${verb} ${isMargin(statement) ? "as asked" : targetOf(statement)}`;
}

export function boundsHolding({ min, max }: Bounds): string {
  return `each weight is ${targetOf({ min: min || -Infinity, max })} times its base weight`;
}

/** Without the digits that are only rounding in a quantity of this width, so that an edge at 0.5 reads 0.5. */
export function rounded({ min, max }: Extent, width: number): Extent {
  const round = (value: number): number => {
    const digits = Math.ceil(Math.log10(Math.abs(value)) - Math.log10(width)) + DIGITS_KNOWN;
    return digits >= 1 ? Number(value.toPrecision(Math.min(digits, 17))) : 0;
  };
  return { min: round(min), max: round(max) };
}

/** As few as tell a value from another. */
export function digitsToTell(value: number, other: number): number {
  const digits = Math.ceil(Math.log10(Math.abs(value / (value - other)))) + 2;
  return Math.min(Math.max(digits, DIGITS_WORKED_OUT), 17);
}

/** "can be at most 0.5". Undefined if what was asked is in reach. */
export function limitOn(asked: Extent, { min, max }: Extent): string | undefined {
  if (asked.min <= max && asked.max >= min) return undefined;
  const [verb, limit, nearest] =
    asked.min > max ? ["can be at most", max, asked.min] : ["must be at least", min, asked.max];
  const digits = digitsToTell(limit, nearest);
  return `${figure(min, digits) === figure(max, digits) ? "can only be" : verb} ${figure(limit, digits)}`;
}
