// The errors that both the client and local mode export.
export {
  BusyError,
  type ConflictMember,
  ConnectionError,
  type ErrorCode,
  InfeasibleError,
  InvalidRequestError,
  MaxentError,
  NotConvergedError,
  NotFoundError,
  RateLimitError,
  SeparableError,
  TimeoutError,
  TooLargeError,
  UnauthorizedError,
} from "./errors.ts";
