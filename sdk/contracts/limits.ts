// The one table of limits. docs/limits.md shows it, and bench/memory.ts measures the isolate at each of them.
import type { Limits } from "../../shared/work/limits.ts";

export interface ServerLimits extends Limits {
  /** Bytes of a request's body. */
  bodyBytes: number;
  /** Arrays and objects inside one another in JSON. */
  nesting: number;
}

export const MB = 2 ** 20;

const anonymous: ServerLimits = {
  bodyBytes: 4 * MB,
  nesting: 32,
  cells: 1_000_000,
  columns: 2_000,
  constraints: 500,
  expressionLength: 2_000,
  expressionDepth: 64,
  classes: 200,
  features: 500_000,
  answerValues: 1_000_000,
  memory: 40 * MB,
  work: 1.5e9,
  wayRound: "Send the key for higher limits, or run it in local mode (maxent-edge/local), which has none.",
};

const key: ServerLimits = {
  ...anonymous,
  bodyBytes: 16 * MB,
  cells: 8_000_000,
  columns: 10_000,
  constraints: 2_000,
  expressionLength: 10_000,
  classes: 1_000,
  features: 2_000_000,
  answerValues: 4_000_000,
  memory: 68 * MB,
  work: 2.5e10,
  wayRound:
    "Upload the table to /v1/datasets and train or reweight it as a job (/v1/jobs), send fewer rows at a time, " +
    "or run it in local mode (maxent-edge/local), which has no limits.",
};

/** A job holds a part of its rows at a time, and spreads its work over steps. */
const job: ServerLimits = {
  ...key,
  cells: Infinity,
  work: Infinity,
  wayRound: "Use fewer columns, levels or classes, or run it in local mode (maxent-edge/local), which has no limits.",
};

export const LIMITS = { anonymous, key, job };
