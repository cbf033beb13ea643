// Apart from the schema in problem.ts, so that a bundle can have these without zod.
import type { Problem } from "../generated/types.ts";

export const PROBLEMS = {
  invalid_request: { status: 400, title: "The request is not valid" },
  unauthorized: { status: 401, title: "This call needs the key" },
  not_found: { status: 404, title: "Not found" },
  too_large: { status: 413, title: "The request is over a limit" },
  infeasible: { status: 422, title: "The targets cannot all hold" },
  separable: { status: 422, title: "The classes are separable" },
  not_converged: { status: 422, title: "No answer was reached" },
  rate_limited: { status: 429, title: "Too many requests" },
  internal: { status: 500, title: "The server failed" },
  busy: { status: 503, title: "The server is busy" },
} as const;

export type ProblemCode = keyof typeof PROBLEMS;

export const MOST_ISSUES = 20;

export function problemOf(code: ProblemCode, detail: string, issues: Problem["issues"] = []): Problem {
  return { ...PROBLEMS[code], code, detail, issues: issues.slice(0, MOST_ISSUES) };
}
