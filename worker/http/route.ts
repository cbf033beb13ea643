import type { Context, Handler } from "hono";
import { routePath } from "hono/route";
import { admitWithoutKey, hasKey } from "../access/key.ts";
import type { Env } from "../env.ts";
import { Call } from "./call.ts";
import { type LogLine, log, logFault } from "./log.ts";
import { problemFrom } from "./problem.ts";
import { Reply } from "./reply.ts";

type WorkerContext = Context<{ Bindings: Env }>;
type Handle = (call: Call) => Promise<Response> | Response;

/** A line in the log costs as much as a small call does, so a success under about a millisecond gets none. */
const NOTABLE_WORK = 1e6;

/**
 * All that happens round a route: the key, the rate limit, the lease, errors and the log. It is one handler and not a
 * chain of middleware, whose awaits and header copies would cost more than a small solve does.
 */
export function route(access: "anyone" | "key", handle: Handle): Handler<{ Bindings: Env }> {
  return (context) => {
    const response = serve(context, access, handle);
    // When a caller hangs up, the platform drops the request where it stands, unless it is asked to wait.
    context.executionCtx.waitUntil(response);
    return response;
  };
}

async function serve(context: WorkerContext, access: "anyone" | "key", handle: Handle): Promise<Response> {
  const request = context.req.raw;
  const reply = new Reply(request);
  let call: Call | undefined;
  try {
    const keyed = hasKey(request, context.env);
    if (!keyed) await admitWithoutKey(request, context.env, access === "key");
    call = new Call(context, reply, keyed);
    const response = await handle(call);
    record(context, reply, call, response.status);
    return response;
  } catch (error) {
    recordFailure(context, reply, call, error);
    return reply.problem(error);
  } finally {
    const lease = call?.host.lease;
    const sent = call?.sending?.catch((error) => recordFailure(context, reply, call, error));
    if (sent) context.executionCtx.waitUntil(sent.finally(() => lease?.end()));
    else lease?.end();
  }
}

function lineFor(context: WorkerContext, { requestId }: Reply, call: Call | undefined, status: number): LogLine {
  const route = `${context.req.method} ${routePath(context)}`;
  return { event: "request", requestId, route, status, key: call?.hasKey, work: call && Math.round(call.host.work) };
}

function record(context: WorkerContext, reply: Reply, call: Call, status: number): void {
  if (call.host.work >= NOTABLE_WORK || context.env.LOG === "all") log(lineFor(context, reply, call, status));
}

function recordFailure(context: WorkerContext, reply: Reply, call: Call | undefined, error: unknown): void {
  const { status, code } = problemFrom(error);
  const line = { ...lineFor(context, reply, call, status), code };
  if (code === "internal") logFault(line, error);
  else log(line);
}
