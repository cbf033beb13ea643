import { expectCsv, readError, readJson } from "./answers.ts";
import { encodeRequest } from "./body.ts";
import { errorOf, MaxentError } from "./errors.ts";
import { retryDelay, sleep, unlessAborted } from "./retry.ts";

export interface CallOptions {
  /** Cancels the call, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Milliseconds that one try may take: 120,000 by default. */
  timeout?: number;
  /** Further tries after a network error, a timeout, 408, 429 or 5xx: 2 by default. */
  maxRetries?: number;
  headers?: Record<string, string>;
  /** For a call that stores something: a repeat with the same key stores nothing more. Made up if left out. */
  idempotencyKey?: string;
}

export interface ClientOptions extends Pick<CallOptions, "timeout" | "maxRetries" | "headers"> {
  /** Where the worker is, such as "http://127.0.0.1:8787". */
  baseUrl: string;
  /** The deployment's key. Keep it out of pages that others load. */
  apiKey?: string;
  /** Used in place of the global fetch. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
}

export interface CsvAnswer {
  /** The rows as they came, with the new columns. */
  csv: string;
  /** The codes of the warnings. */
  warnings: string[];
}

export type CsvBody = Blob | string | Uint8Array<ArrayBuffer>;

interface Call {
  method: string;
  path: string;
  query?: Record<string, string | number | undefined>;
  request?: object;
  csv?: CsvBody;
  stores?: boolean;
}

const DEFAULT_TIMEOUT_MS = 120_000;
const DEFAULT_RETRIES = 2;
/** A longer delay overflows setTimeout, which then fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Sends calls, tries them again where that can help, and turns failures into typed errors. */
export class Transport {
  // A private field, so that logging a client does not print the key.
  readonly #options: ClientOptions;

  constructor(options: ClientOptions) {
    if (typeof options?.baseUrl !== "string")
      throw new TypeError('Give the worker\'s address: new Maxent({ baseUrl: "…" }).');
    this.#options = { ...options, baseUrl: options.baseUrl.replace(/\/+$/, "") };
  }

  json<Answer>(call: Call & { infinite?: string[] }, options?: CallOptions): Promise<Answer> {
    return this.send(call, "application/json", options, (response) => readJson(response, call.infinite));
  }

  csv(call: Call, options?: CallOptions): Promise<CsvAnswer> {
    return this.send(call, "text/csv", options, async (response) => ({
      // text() would drop a byte-order mark, which Excel needs.
      csv: new TextDecoder("utf-8", { ignoreBOM: true }).decode(await expectCsv(response).arrayBuffer()),
      warnings: response.headers.get("x-warnings")?.match(/\w+/g) ?? [],
    }));
  }

  /** The timeout ends when the answer starts, since its body may be of any length. */
  stream(call: Call, options?: CallOptions): Promise<Response> {
    return this.send(call, "text/csv", options, async (response) => expectCsv(response));
  }

  async *pages<Item>(call: Call & { items: string }, options?: CallOptions): AsyncIterable<Item> {
    let cursor: string | undefined;
    do {
      const page = await this.json<Record<string, unknown>>({ ...call, query: { ...call.query, cursor } }, options);
      yield* page[call.items] as Item[];
      cursor = page.cursor as string | undefined;
    } while (cursor);
  }

  private async send<Answer>(
    call: Call,
    accept: string,
    options: CallOptions = {},
    read: (response: Response) => Promise<Answer>,
  ): Promise<Answer> {
    const url = this.#options.baseUrl + call.path + queryString(call.query);
    // Made once, so that every try carries the same idempotency key.
    const init = this.initOf(call, accept, options);
    const maxRetries = options.maxRetries ?? this.#options.maxRetries ?? DEFAULT_RETRIES;
    for (let retries = 0; ; retries++) {
      try {
        return await this.tryOnce(url, init, options, read);
      } catch (error) {
        const delay = error instanceof MaxentError && retries < maxRetries ? retryDelay(error, retries) : undefined;
        if (delay === undefined) throw error;
        await sleep(delay, options.signal);
      }
    }
  }

  private initOf({ method, request, csv, stores }: Call, accept: string, options: CallOptions): RequestInit {
    const { body, contentType } = request
      ? encodeRequest(request)
      : { body: csv, contentType: csv === undefined ? undefined : "text/csv" };
    const headers: Record<string, string> = { accept };
    if (contentType) headers["content-type"] = contentType;
    if (this.#options.apiKey) headers.authorization = `Bearer ${this.#options.apiKey}`;
    if (stores)
      headers["idempotency-key"] = options.idempotencyKey ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
    for (const [name, value] of Object.entries({ ...this.#options.headers, ...options.headers }))
      headers[name.toLowerCase()] = value;
    return { method, headers, body };
  }

  private async tryOnce<Answer>(
    url: string,
    init: RequestInit,
    { signal, timeout = this.#options.timeout ?? DEFAULT_TIMEOUT_MS }: CallOptions,
    read: (response: Response) => Promise<Answer>,
  ): Promise<Answer> {
    signal?.throwIfAborted();
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), Math.min(timeout, LONGEST_TIMER_MS));
    // Called detached, since Workers refuses a fetch with the wrong `this`.
    const send = this.#options.fetch ?? fetch;
    try {
      const either = signal ? AbortSignal.any([signal, deadline.signal]) : deadline.signal;
      const response = await send(url, { ...init, signal: either });
      // Node's fetch may never end the read of a compressed body that an abort interrupts.
      if (!response.ok) throw await unlessAborted(readError(response), either);
      return await unlessAborted(read(response), either);
    } catch (cause) {
      signal?.throwIfAborted();
      if (cause instanceof MaxentError) throw cause;
      throw deadline.signal.aborted
        ? errorOf({
            code: "timeout",
            detail: `No answer came from ${url} within ${timeout} ms. Raise "timeout" for long work.`,
            cause,
          })
        : errorOf({
            code: "connection",
            detail: `The call to ${url} failed. Check that the server runs and allows this origin.`,
            cause,
          });
    } finally {
      clearTimeout(timer);
    }
  }
}

function queryString(query: Call["query"] = {}): string {
  const pairs = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  return pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : "";
}

/** What the generated methods stand on. */
export class Resource {
  protected readonly transport: Transport;

  constructor(transport: Transport) {
    this.transport = transport;
  }

  /** A name as part of a path. An empty one, or one of dots, would turn the call into another. */
  protected segment(value: string | number): string {
    if (/^\.*$/.test(String(value ?? "")))
      throw errorOf({ code: "invalid_request", detail: `"${value}" is not a name.` });
    return encodeURIComponent(value);
  }
}
