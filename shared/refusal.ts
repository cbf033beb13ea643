/** Why the core gave no answer. Each code is also the `code` of the HTTP problem. */
export type RefusalCode = "invalid_request" | "too_large" | "infeasible" | "separable" | "not_converged";

export interface Issue {
  /** Dotted, from the top of the request: `constraints.1.mean`. */
  path: string;
  message: string;
  attainable?: { min: number; max: number };
}

export interface Warning {
  code: string;
  message: string;
}

/** The one error that the core throws on purpose. Its message says what is wrong, where, and what to do. */
export class Refusal extends Error {
  readonly code: RefusalCode;
  readonly issues: Issue[];

  constructor(code: RefusalCode, message: string, issues: Issue[] = []) {
    super(message);
    this.name = "Refusal";
    this.code = code;
    this.issues = issues;
  }
}

export function invalid(path: string, message: string): Refusal {
  return new Refusal("invalid_request", message, [{ path, message }]);
}

/** Each code once, for an answer that has no room for the messages. */
export function codesOf(warnings: readonly Warning[]): string[] {
  return [...new Set(warnings.map(({ code }) => code))];
}
