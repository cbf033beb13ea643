import { CORS_HEADERS } from "../access/origins.ts";
import { HttpProblem, problemFrom } from "./problem.ts";
import { drainUnread } from "./transfer.ts";

/** Makes the response to one request, with the headers that every response has. */
export class Reply {
  readonly requestId = crypto.randomUUID();
  private readonly request: Request;

  constructor(request: Request) {
    this.request = request;
  }

  with(body: BodyInit | null, status: number, type: string, more?: Record<string, string>): Response {
    const headers = { "content-type": type, "x-request-id": this.requestId, ...more };
    if (this.request.headers.has("origin")) Object.assign(headers, CORS_HEADERS);
    return new Response(body, { status, headers });
  }

  async problem(error: unknown): Promise<Response> {
    await drainUnread(this.request);
    const problem = problemFrom(error);
    const headers = error instanceof HttpProblem ? error.particulars.headers : undefined;
    return this.with(JSON.stringify(problem), problem.status, "application/problem+json", headers);
  }
}
