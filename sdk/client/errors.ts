import type { Issue, Problem } from "../generated/types.ts";

/** The API's codes, those of calls that got no answer from it, and that of a job that was cancelled. */
export type ErrorCode = Problem["code"] | "connection" | "timeout" | "bad_response" | "cancelled";

export interface ErrorDetails {
  code: ErrorCode;
  detail: string;
  status?: number;
  issues?: Issue[];
  requestId?: string;
  retryAfter?: number;
  cause?: unknown;
}

/** What the client and local mode throw. `message` says what is wrong, where, and what to do. */
export class MaxentError extends Error {
  override name = "MaxentError";
  readonly code: ErrorCode;
  /** The HTTP status, in local mode too. Absent where no answer came. */
  readonly status?: number;
  /** The same as `message`. */
  readonly detail: string;
  /** Each fault, with its place in the request. */
  readonly issues: Issue[];
  /** Finds this call in the worker's logs. */
  readonly requestId?: string;
  /** The seconds that the server asked the caller to wait. */
  readonly retryAfter?: number;

  constructor({ code, detail, status, issues = [], requestId, retryAfter, cause }: ErrorDetails) {
    super(detail, cause === undefined ? undefined : { cause });
    this.code = code;
    this.status = status;
    this.detail = detail;
    this.issues = issues;
    this.requestId = requestId;
    this.retryAfter = retryAfter;
  }
}

/** The request cannot be read, or names something that is not in its table. */
export class InvalidRequestError extends MaxentError {
  override name = "InvalidRequestError";
}

/** The call needs the key, and had none or a wrong one. */
export class UnauthorizedError extends MaxentError {
  override name = "UnauthorizedError";
}

export class NotFoundError extends MaxentError {
  override name = "NotFoundError";
}

/** The request is over a limit. The message names it, and the way round it. */
export class TooLargeError extends MaxentError {
  override name = "TooLargeError";
}

export interface ConflictMember extends Issue {
  /** Its position in `constraints`. Absent for `match` and `bounds`. */
  constraint?: number;
}

/** The targets cannot all hold. */
export class InfeasibleError extends MaxentError {
  override name = "InfeasibleError";

  /** The constraints that cannot hold together, each with the range that the others leave it. */
  get conflict(): ConflictMember[] {
    return this.issues.map((issue) => {
      const position = /^constraints\.(\d+)/.exec(issue.path)?.[1];
      return position === undefined ? issue : { ...issue, constraint: Number(position) };
    });
  }
}

/** With `l2: 0`, no finite weights fit these rows. */
export class SeparableError extends MaxentError {
  override name = "SeparableError";
}

/** The work budget ended before the answer was reached. */
export class NotConvergedError extends MaxentError {
  override name = "NotConvergedError";
}

export class RateLimitError extends MaxentError {
  override name = "RateLimitError";
}

export class BusyError extends MaxentError {
  override name = "BusyError";
}

/** The server could not be reached, or the connection broke. */
export class ConnectionError extends MaxentError {
  override name = "ConnectionError";
}

export class TimeoutError extends ConnectionError {
  override name = "TimeoutError";
}

const ERROR_TYPES: Record<ErrorCode, typeof MaxentError> = {
  invalid_request: InvalidRequestError,
  unauthorized: UnauthorizedError,
  not_found: NotFoundError,
  too_large: TooLargeError,
  infeasible: InfeasibleError,
  separable: SeparableError,
  not_converged: NotConvergedError,
  rate_limited: RateLimitError,
  busy: BusyError,
  internal: MaxentError,
  connection: ConnectionError,
  timeout: TimeoutError,
  bad_response: MaxentError,
  cancelled: MaxentError,
};

/** The error of the class that goes with the code. */
export function errorOf(details: ErrorDetails): MaxentError {
  return new (Object.hasOwn(ERROR_TYPES, details.code) ? ERROR_TYPES[details.code] : MaxentError)(details);
}
