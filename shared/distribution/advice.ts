// A conflict as a refusal that reads like advice.
import { figure, list, quote } from "../phrases.ts";
import { type Issue, Refusal } from "../refusal.ts";
import { lookalikes } from "../table/names.ts";
import type { LevelsSeen } from "./level-codes.ts";
import { levelName, marginName } from "./margins.ts";
import { mentionWarnings } from "./mentions.ts";
import type { Disagreement } from "./overlap.ts";
import type { Extent } from "./part-reader.ts";
import { type Bounds, type Setting, unitOf } from "./problem.ts";
import { isConditional, isMargin, type Margin, pathOf, type Quantity, type Statement } from "./statements.ts";
import { boundsHolding, digitsToTell, givenOf, holding, limitOn, nameOf, rounded, targetOf } from "./wording.ts";

export interface Conflict {
  statements: Statement[];
  bounds: Bounds | undefined;
  /** How far the work got: to a set that cannot hold, to one from which none can be dropped, or to its end. */
  known: "infeasible" | "minimal" | "all";
  /** The range of a member under all the others. */
  attainable: Map<Quantity, Extent>;
  /** One level whose target the other members put out of reach. */
  level?: { margin: Margin; level: number; asked: number; attainable: Extent };
  /** Where the members are two margins that differ on a column of both. */
  disagreement?: Disagreement;
}

/** What a finding tells, from the least to the most use as the headline. */
const TELLS = ["conflict", "limit", "variance's limit", "absence"] as const;

interface Finding extends Issue {
  tells: (typeof TELLS)[number];
}

const CAVEATS = {
  infeasible: ["The work allowed ran out first, so some of these may play no part in the conflict."],
  minimal: ["The work allowed ran out before every attainable range was found."],
  all: [],
};

export function absentLevels(margin: Margin, { sample }: Setting): string[][] {
  const { occurs } = sample.margins[margin.source];
  return margin.levels.filter((_, level) => margin.shares[level] > 0 && !occurs[level]);
}

function neverHolds(statement: Statement, { sample }: Setting): boolean {
  if (!isConditional(statement)) return false;
  if (isMargin(statement)) return !sample.margins[statement.source].occurs.includes(true);
  return sample.extents[statement.source].min === Infinity;
}

function askedFor({ origin }: Statement, target: string): string {
  return `${origin === "match" ? "match has" : "you asked for"} ${target}`;
}

function twoTotals(margins: Statement[], { columns, level, shares }: Disagreement, unit: number): string {
  const [one, other] = shares.map(
    (share, m) => `${figure(share * unit, digitsToTell(...shares))} by ${pathOf(margins[m])}`,
  );
  return `${list(margins.map(nameOf))} disagree: ${levelName(level)} in ${marginName({ columns })} comes to ${one}, and to ${other}`;
}

/** A name of these levels that no row has, beside one that rows have and that looks like it. */
function nearSpelling(absent: string[][], { spellings }: LevelsSeen): string | undefined {
  for (const [c, spelt] of spellings.entries()) {
    const present = new Set(spelt.values());
    const missing = new Set(absent.map((level) => level[c]).filter((name) => !spelt.has(name)));
    const pair = lookalikes([...present, ...missing]).find(
      ([first, later]) => present.has(first) && missing.has(later),
    );
    if (pair) return `rows have ${quote(pair[0])}, so if ${quote(pair[1])} means the same, spell them alike`;
  }
  return undefined;
}

function absence(margin: Margin, absent: string[][], { sample }: Setting): string {
  const levels = list(absent.map(levelName));
  const [those, each] = absent.length > 1 ? ["those levels", "each"] : ["that level", "it"];
  const fault =
    margin.origin === "match"
      ? `the rows of match.data have ${levels} in ${marginName(margin)}, and no row of data`
      : `${nameOf(margin)} give ${levels} a target above 0, and no row`;
  const advice = nearSpelling(absent, sample.margins[margin.source]) ?? `merge ${each} into another`;
  return `${fault} with any weight has ${those}; ${advice}`;
}

function marginFinding(margin: Margin, others: string, conflict: Conflict, setting: Setting): Omit<Finding, "path"> {
  const absent = absentLevels(margin, setting);
  if (absent.length > 0) return { message: absence(margin, absent, setting), tells: "absence" };
  if (conflict.disagreement) {
    return { message: twoTotals(conflict.statements, conflict.disagreement, unitOf(margin, setting)), tells: "limit" };
  }
  if (conflict.level?.margin !== margin) {
    return { message: `${nameOf(margin)} cannot be met${others || " within the total"}`, tells: "conflict" };
  }
  const { level, asked, attainable } = conflict.level;
  const name = levelName(setting.sample.margins[margin.source].levels[level]);
  const subject = `the ${margin.kind.slice(0, -1)} of ${name} in ${marginName(margin)}${givenOf(margin)}`;
  const limit = limitOn({ min: asked, max: asked }, rounded(attainable, unitOf(margin, setting)));
  return { message: `${subject} ${limit}${others}; ${askedFor(margin, figure(asked))}`, tells: "limit" };
}

function quantityFinding(
  quantity: Quantity,
  others: string,
  conflict: Conflict,
  setting: Setting,
): Omit<Finding, "path"> {
  const { min, max } = setting.sample.extents[quantity.source];
  const range = conflict.attainable.get(quantity);
  const attainable = range && rounded(range, (max / 2 - min / 2) * unitOf(quantity, setting));
  const limit = attainable && limitOn(quantity, attainable);
  if (limit) {
    const message = `${nameOf(quantity)} ${limit}${others}; ${askedFor(quantity, targetOf(quantity))}`;
    return { message, attainable, tells: quantity.about ? "variance's limit" : "limit" };
  }
  const unless = conflict.statements.some(isConditional) ? ', unless a "given" has no probability' : "";
  const message = `${nameOf(quantity)} cannot be ${targetOf(quantity)}${others}${unless}`;
  return { message, ...(attainable && { attainable }), tells: "conflict" };
}

function findingsOn(conflict: Conflict, setting: Setting): Finding[] {
  const { statements, bounds } = conflict;
  const clauses = statements.map(holding).concat(bounds ? boundsHolding(bounds) : []);
  const whileOthers = (member: number): string =>
    clauses.length > 1 ? ` while ${list(clauses.toSpliced(member, 1))}` : "";
  const findings = statements.map((statement, s): Finding => {
    const path = pathOf(statement);
    if (neverHolds(statement, setting)) {
      return { path, message: `no row meets the condition of ${nameOf(statement)}`, tells: "absence" };
    }
    if (isMargin(statement)) return { path, ...marginFinding(statement, whileOthers(s), conflict, setting) };
    return { path, ...quantityFinding(statement, whileOthers(s), conflict, setting) };
  });
  if (!bounds) return findings;
  const others = whileOthers(statements.length) || " while the weights keep their total: the bounds must allow 1";
  return [
    ...findings,
    { path: "bounds", message: `it cannot be that ${boundsHolding(bounds)}${others}`, tells: "conflict" },
  ];
}

function better(a: Finding, b: Finding): Finding {
  return TELLS.indexOf(b.tells) > TELLS.indexOf(a.tells) ? b : a;
}

export function adviceOn(conflict: Conflict, setting: Setting): Refusal {
  const findings = findingsOn(conflict, setting);
  const byPath = new Map<string, Finding>();
  for (const finding of findings) byPath.set(finding.path, better(byPath.get(finding.path) ?? finding, finding));
  const unknownLevels = setting.plan.warnings
    .filter(({ code }) => code === "unknown_level")
    .concat(mentionWarnings(setting.sample.mentions));
  const sentences = [
    `No distribution meets the targets: ${findings.reduce(better).message}.`,
    `Loosen or drop ${list([...byPath.keys()], "or")}.`,
    ...CAVEATS[conflict.known],
    ...unknownLevels.map(({ message }) => message),
  ];
  const issues = [...byPath.values()].map(({ tells: _, ...issue }) => ({
    ...issue,
    message: `${issue.message[0].toUpperCase()}${issue.message.slice(1)}.`,
  }));
  return new Refusal("infeasible", sentences.join(" "), issues);
}
