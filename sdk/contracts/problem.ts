import * as z from "zod";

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

const MOST_ISSUES = 20;

const issue = z
  .object({
    path: z.string().describe("Where in the request, dotted: `constraints.1.mean`."),
    message: z.string(),
    attainable: z
      .object({ min: z.number(), max: z.number() })
      .optional()
      .describe("In a conflict: the range that this quantity can have while the rest of the conflict holds."),
  })
  .meta({ id: "Issue" });

export const problem = z
  .object({
    status: z.int(),
    title: z.string(),
    code: z.enum(Object.keys(PROBLEMS) as ProblemCode[]),
    detail: z.string().describe("What is wrong, where, and what to do."),
    issues: z.array(issue).describe(`At most ${MOST_ISSUES}.`),
  })
  .meta({ id: "Problem", description: "An error, as application/problem+json (RFC 9457)." });

export type Problem = z.output<typeof problem>;

export function problemOf(code: ProblemCode, detail: string, issues: Problem["issues"] = []): Problem {
  return { ...PROBLEMS[code], code, detail, issues: issues.slice(0, MOST_ISSUES) };
}
