import { Refusal } from "../shared/refusal.ts";
import { errorOf } from "./client/errors.ts";
import { problemOf } from "./contracts/problem-codes.ts";

/** A refusal of the core as the error that the client would throw for it. Anything else is returned as it is. */
export function publicError(error: unknown): unknown {
  return error instanceof Refusal ? errorOf(problemOf(error.code, error.message, error.issues)) : error;
}
