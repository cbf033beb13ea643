import type { Hono } from "hono";

/** The bindings of wrangler.toml, and the owner's secret. */
export interface Env {
  STORE: R2Bucket;
  JOBS: Workflow<{ id: string }>;
  ANONYMOUS_RATE: RateLimit;
  WRONG_KEY_RATE: RateLimit;
  MAXENT_KEY?: string;
  /** "on" lets anyone make the calls that need no key. */
  ANONYMOUS?: string;
  /** Origins, separated by commas, whose pages may send the key. */
  KEY_ORIGINS?: string;
  /** "all" logs small successful calls too. */
  LOG?: string;
  JOB_STEP_WORK?: string;
  JOB_PART_BYTES?: string;
  JOB_RUN_SUBREQUESTS?: string;
}

export type App = Hono<{ Bindings: Env }>;
