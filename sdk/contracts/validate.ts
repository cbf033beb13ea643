import type * as z from "zod";
import { type Issue, Refusal } from "../../shared/refusal.ts";

type ZodIssue = z.core.$ZodIssue;

const LONGEST_PATH = 200;
/** zod copies this and sets `async`. Having the key already saves a tenth of a small solve. */
const PARSING = { error: wording, async: false };

/** The request as its contract reads it, or a refusal that names each fault's place. */
export function validate<Schema extends z.ZodType>(schema: Schema, request: unknown): z.output<Schema> {
  const result = schema.safeParse(request, PARSING);
  if (result.success) return result.data;
  // A misspelt key also leaves one missing, and the misspelling is the cause.
  const found = result.error.issues.flatMap(unwrap).sort((a, b) => Number(isUnknownKey(b)) - Number(isUnknownKey(a)));
  const issues = found.map((issue): Issue => {
    const path = isUnknownKey(issue) ? [...issue.path, issue.keys[0]] : issue.path;
    return { path: path.join(".").slice(0, LONGEST_PATH), message: issue.message };
  });
  const [{ path, message }] = issues;
  const more = issues.length > 1 ? ' More are listed in "issues".' : "";
  throw new Refusal("invalid_request", `${path ? `At ${path}` : "In the request"}: ${message}${more}`, issues);
}

function isUnknownKey(issue: ZodIssue): issue is z.core.$ZodIssueUnrecognizedKeys {
  return issue.code === "unrecognized_keys";
}

/** A failed union of objects speaks through the branch that the caller most likely meant. */
function unwrap(issue: ZodIssue): ZodIssue[] {
  if (issue.code !== "invalid_union") return [issue];
  const distance = (branch: ZodIssue[]): number =>
    branch.reduce((sum, fault) => {
      if (isUnknownKey(fault)) return sum + fault.keys.length * (fault.message.includes("Did you mean") ? 1 : 3);
      return sum + (fault.path.length === 0 && fault.code !== "custom" ? 100 : 1);
    }, 0);
  const ranked = issue.errors.toSorted((a, b) => distance(a) - distance(b));
  const unclear =
    ranked.length === 0 ||
    distance(ranked[0]) >= 100 ||
    (ranked.length > 1 && distance(ranked[0]) === distance(ranked[1]));
  if (unclear) return [issue];
  return ranked[0].flatMap(unwrap).map((fault) => ({ ...fault, path: [...issue.path, ...fault.path] }));
}

function wording(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type":
      return issue.input === undefined
        ? "This is required."
        : `Expected ${named(issue.expected)}, and got ${described(issue.input)}.`;
    case "too_small":
      return `Expected ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}${unit(issue.origin)}.`;
    case "too_big":
      return `Expected ${issue.inclusive ? "at most" : "less than"} ${issue.maximum}${unit(issue.origin)}.`;
    case "invalid_value":
      return `Expected ${issue.values.map((value) => JSON.stringify(value)).join(" or ")}.`;
    default:
      return undefined;
  }
}

function unit(origin: string): string {
  return origin === "string" ? " characters" : origin === "array" ? " items" : "";
}

function named(type: string): string {
  return type === "int" ? "a whole number" : `${/^[aeiou]/.test(type) ? "an" : "a"} ${type}`;
}

function described(value: unknown): string {
  if (value === null || typeof value === "number") return String(value);
  return named(Array.isArray(value) ? "array" : typeof value);
}
