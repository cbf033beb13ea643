import type { Problem } from "../../sdk/contracts/problem.ts";
import { type ProblemCode, problemOf } from "../../sdk/contracts/problem-codes.ts";
import { Refusal } from "../../shared/refusal.ts";

const BUSY_SECONDS = 2;

interface Particulars {
  /** For a status that has no code of its own. */
  as?: { status: number; title: string };
  headers?: Record<string, string>;
}

/** What the worker throws on purpose, beside the core's `Refusal`. */
export class HttpProblem extends Error {
  readonly code: ProblemCode;
  readonly particulars: Particulars;

  constructor(code: ProblemCode, detail: string, particulars: Particulars = {}) {
    super(detail);
    this.name = "HttpProblem";
    this.code = code;
    this.particulars = particulars;
  }
}

export function tryAgain(code: "busy" | "rate_limited", reason: string, seconds: number): HttpProblem {
  return new HttpProblem(code, `${reason} Try again in ${seconds} seconds.`, {
    headers: { "retry-after": String(seconds) },
  });
}

export function busy(reason: string): HttpProblem {
  return tryAgain("busy", reason, BUSY_SECONDS);
}

/** An unexpected exception's text may hold anything, so the caller never sees it. */
export function problemFrom(error: unknown): Problem {
  if (error instanceof Refusal) return problemOf(error.code, error.message, error.issues);
  if (error instanceof HttpProblem) return { ...problemOf(error.code, error.message), ...error.particulars.as };
  return problemOf("internal", "The server failed. Try again, and if it goes on, give its owner the x-request-id.");
}

/** Nobody reads this answer. Its status, by nginx's custom, is for the log. */
export function hungUp(): HttpProblem {
  return new HttpProblem("invalid_request", "The connection broke before the call ended. Send it again.", {
    as: { status: 499, title: "The caller hung up" },
  });
}
