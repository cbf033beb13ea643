import type { Context } from "hono";
import { accepts } from "hono/accepts";
import type * as z from "zod";
import { LIMITS } from "../../sdk/contracts/limits.ts";
import { codesOf, type Warning } from "../../shared/refusal.ts";
import type { Task } from "../../shared/work/task.ts";
import { keyNeeded } from "../access/key.ts";
import { chargeAnonymous } from "../access/rate.ts";
import { giveTurns } from "../admission/lease.ts";
import { RequestHost } from "../admission/request-host.ts";
import type { Env } from "../env.ts";
import { readBody } from "./body.ts";
import { toJson } from "./json-out.ts";
import { hungUp } from "./problem.ts";
import type { Reply } from "./reply.ts";
import { send } from "./send.ts";

const CSV = "text/csv; charset=utf-8";

/** One admitted request: what a route reads, the host that its tasks run under, and the ways to answer. */
export class Call {
  readonly context: Context<{ Bindings: Env }>;
  readonly request: Request;
  readonly env: Env;
  readonly hasKey: boolean;
  readonly host: RequestHost;
  /** Set while an answer is still going out after the route has returned. */
  sending: Promise<void> | undefined;
  private readonly reply: Reply;

  constructor(context: Context<{ Bindings: Env }>, reply: Reply, hasKey: boolean) {
    this.context = context;
    this.request = context.req.raw;
    this.env = context.env;
    this.reply = reply;
    this.hasKey = hasKey;
    this.host = new RequestHost(hasKey ? LIMITS.key : LIMITS.anonymous);
  }

  get idempotencyKey(): string | undefined {
    return this.request.headers.get("idempotency-key") || undefined;
  }

  get wantsCsv(): boolean {
    if (!/csv/i.test(this.request.headers.get("accept") ?? "")) return false;
    const json = "application/json";
    return accepts(this.context, { header: "Accept", supports: ["text/csv", json], default: json }) !== json;
  }

  requireKey(reason: string): void {
    if (!this.hasKey) throw keyNeeded(this.env, reason);
  }

  read<Schema extends z.ZodType>(schema: Schema): Promise<z.output<Schema>> {
    return this.run(readBody(this.request, schema, this.host));
  }

  run<Result>(task: Task<Result>): Promise<Result> {
    return this.host.lease.run(task, { breathe: () => this.breathe() });
  }

  json(answer: object, status = 200): Response {
    const json = toJson(answer);
    return this.reply.with(typeof json === "string" ? json : this.stream(json), status, "application/json");
  }

  /** Chunks that are made as they go out, or a stream from storage. */
  csv({ chunks, warnings }: { chunks: Iterable<string> | ReadableStream; warnings: Warning[] }): Response {
    const codes = codesOf(warnings).join(", ");
    const body = chunks instanceof ReadableStream ? chunks : this.stream(chunks);
    return this.reply.with(body, 200, CSV, codes ? { "x-warnings": codes } : {});
  }

  private stream(chunks: Iterable<string>): ReadableStream {
    const { readable, writable } = new IdentityTransformStream();
    this.host.lease.settle(this.host.memory);
    this.sending = this.host.lease.run(send(chunks, writable));
    return readable;
  }

  /** Lets other requests in, and ends work that nobody waits for. */
  private async breathe(): Promise<void> {
    await giveTurns();
    if (this.request.signal.aborted) throw hungUp();
    if (!this.hasKey) await chargeAnonymous(this.request, this.env);
  }
}
