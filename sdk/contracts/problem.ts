import * as z from "zod";
import { MOST_ISSUES, PROBLEMS, type ProblemCode } from "./problem-codes.ts";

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
