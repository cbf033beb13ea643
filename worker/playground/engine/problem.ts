import { type Issue, MaxentError } from "../../../sdk/index.ts";

/** An error as plain data, which can cross between threads and be shown. */
export interface Problem {
  code?: MaxentError["code"];
  detail: string;
  issues: Issue[];
}

export type Outcome<Answer> = { answer: Answer; problem?: undefined } | { answer?: undefined; problem: Problem };

export function problemFrom(error: unknown): Problem {
  if (error instanceof MaxentError) return { code: error.code, detail: error.detail, issues: error.issues };
  return { detail: error instanceof Error ? error.message : String(error), issues: [] };
}

export async function outcomeOf<Answer>(work: () => Promise<Answer>): Promise<Outcome<Answer>> {
  try {
    return { answer: await work() };
  } catch (error) {
    return { problem: problemFrom(error) };
  }
}

/** The issue that concerns a part of the request, such as `constraints.1`. */
export function issueAt(problem: Problem | undefined, path: string): Issue | undefined {
  return problem?.issues.find((issue) => `${issue.path}.`.startsWith(`${path}.`));
}
