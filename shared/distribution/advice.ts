// A conflict in words.
import { figure, list, quote } from "../phrases.ts";
import { type Issue, Refusal } from "../refusal.ts";
import { levelName, marginName } from "./margins.ts";
import { mentionWarnings } from "./mentions.ts";
import type { Extent } from "./part-reader.ts";
import { type Bounds, type Setting, unitOf } from "./problem.ts";
import { isConditional, isMargin, type Margin, pathOf, type Quantity, type Statement } from "./statements.ts";

export interface Conflict {
  statements: Statement[];
  bounds: Bounds | undefined;
  /** Whether it is proved that none can be dropped. */
  minimal: boolean;
  /** The range of a member under all the others. */
  attainable: Map<Quantity, Extent>;
}

const LONGEST_EXPRESSION = 60;
/** Digits of its quantity's range to which an attainable value is known. */
const DIGITS_KNOWN = 12;

function bare(source: string): string {
  return source.length > LONGEST_EXPRESSION ? quote(source) : source;
}

function nameOf(statement: Statement): string {
  const subject = isMargin(statement) ? marginName(statement) : bare(statement.expression.source);
  const given = statement.given ? ` given ${bare(statement.given.expression.source)}` : "";
  return `the ${statement.kind} of ${subject}${given}`;
}

function targetOf({ min, max }: Extent): string {
  if (min === max) return figure(min, 15);
  if (max === Infinity) return `at least ${figure(min, 15)}`;
  return min === -Infinity ? `at most ${figure(max, 15)}` : `from ${figure(min, 15)} to ${figure(max, 15)}`;
}

function holding(statement: Statement): string {
  if (isMargin(statement)) return `${nameOf(statement)} are as ${statement.origin === "match" ? "in match" : "asked"}`;
  return `${nameOf(statement)} is ${targetOf(statement)}`;
}

function boundsHolding({ min, max }: Bounds): string {
  return `each weight is ${targetOf({ min: min || -Infinity, max })} times its base weight`;
}

function whileOthers({ statements, bounds }: Conflict, member: Statement | "bounds"): string {
  const others = statements.filter((other) => other !== member).map(holding);
  if (bounds && member !== "bounds") others.push(boundsHolding(bounds));
  return others.length > 0 ? ` while ${list(others)}` : "";
}

/** Without the digits that are only rounding, so that an edge at 0.5 reads 0.5. */
function rounded(range: Extent, quantity: Quantity, setting: Setting): Extent {
  const { min, max } = setting.sample.extents[quantity.source];
  const known = Math.log10((max / 2 - min / 2) * unitOf(quantity, setting));
  const round = (value: number): number => {
    const digits = Math.ceil(Math.log10(Math.abs(value)) - known) + DIGITS_KNOWN;
    return digits >= 1 ? Number(value.toPrecision(Math.min(digits, 17))) : 0;
  };
  return { min: round(range.min), max: round(range.max) };
}

/** As few digits as still tell the limit from what was asked. */
function limitBeside(limit: number, asked: number): string {
  let digits = 6;
  while (digits < 17 && figure(limit, digits) === figure(asked, digits)) digits++;
  return figure(limit, Math.max(digits, Math.min(15, Math.ceil(Math.log10(Math.abs(limit) + 1)))));
}

function outOfReach(quantity: Quantity, { min, max }: Extent): string | undefined {
  if (quantity.min <= max && quantity.max >= min) return undefined;
  const [side, limit, asked] = quantity.min > max ? ["at most", max, quantity.min] : ["at least", min, quantity.max];
  const verb = min === max ? "can only be" : side === "at most" ? "can be at most" : "must be at least";
  return `${nameOf(quantity)} ${verb} ${limitBeside(limit, asked)}`;
}

export function absentLevels(margin: Margin, { sample }: Setting): string[][] {
  const { occurs } = sample.margins[margin.source];
  return margin.levels.filter((_, level) => margin.shares[level] > 0 && !occurs[level]);
}

function neverHolds(statement: Statement, { sample }: Setting): boolean {
  if (!isConditional(statement)) return false;
  if (isMargin(statement)) return !sample.margins[statement.source].occurs.includes(true);
  return sample.extents[statement.source].min === Infinity;
}

interface Finding {
  issue: Issue;
  /** How well it serves as the headline. */
  worth: number;
}

function findingOn(statement: Statement, conflict: Conflict, setting: Setting): Finding {
  const path = pathOf(statement);
  const others = whileOthers(conflict, statement);
  if (neverHolds(statement, setting)) {
    return { issue: { path, message: `no row meets the condition of ${nameOf(statement)}` }, worth: 5 };
  }
  if (isMargin(statement)) {
    const absent = absentLevels(statement, setting);
    const message =
      absent.length > 0
        ? `${nameOf(statement)} give ${list(absent.map(levelName))} a target above 0, and no row with any weight has ` +
          `${absent.length > 1 ? "those levels; merge each" : "that level; merge it"} into another`
        : `${nameOf(statement)} cannot be met${others || " within the total"}`;
    return { issue: { path, message }, worth: absent.length > 0 ? 4 : 1 };
  }
  const range = conflict.attainable.get(statement);
  const attainable = range && rounded(range, statement, setting);
  const limit = attainable && outOfReach(statement, attainable);
  const asked = `${statement.origin === "match" ? "match has" : "you asked for"} ${targetOf(statement)}`;
  const emptied = conflict.statements.some(isConditional) ? ', unless a "given" has no probability' : "";
  const message = limit
    ? `${limit}${others}; ${asked}`
    : `${nameOf(statement)} cannot be ${targetOf(statement)}${others}${emptied}`;
  return { issue: { path, message, ...(attainable && { attainable }) }, worth: limit ? (statement.about ? 3 : 2) : 0 };
}

function boundsFinding(bounds: Bounds, conflict: Conflict): Finding {
  const others = whileOthers(conflict, "bounds") || " while the weights keep their total: the bounds must allow 1";
  return { issue: { path: "bounds", message: `it cannot be that ${boundsHolding(bounds)}${others}` }, worth: 0 };
}

export function adviceOn(conflict: Conflict, setting: Setting): Refusal {
  const findings = conflict.statements.map((statement) => findingOn(statement, conflict, setting));
  if (conflict.bounds) findings.push(boundsFinding(conflict.bounds, conflict));
  const best = new Map<string, Finding>();
  for (const finding of findings) {
    if (finding.worth > (best.get(finding.issue.path)?.worth ?? -1)) best.set(finding.issue.path, finding);
  }
  const headline = findings.reduce((most, finding) => (finding.worth > most.worth ? finding : most));
  const paths = [...best.keys()];
  const sentences = [
    `No distribution meets the targets: ${headline.issue.message}.`,
    paths.length > 1 && conflict.minimal
      ? `Loosen or drop one of ${list(paths, "or")}.`
      : `Change ${list(paths, "or")}.`,
    ...(conflict.minimal ? [] : ["The work allowed ran out first, so some of these may play no part in the conflict."]),
    ...mentionWarnings(setting.sample.mentions.slice(0, 3)).map(({ message }) => message),
  ];
  const issues = [...best.values()].map(({ issue }) => ({
    ...issue,
    message: `${issue.message[0].toUpperCase()}${issue.message.slice(1)}.`,
  }));
  return new Refusal("infeasible", sentences.join(" "), issues);
}
