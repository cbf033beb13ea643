import { inspect } from "node:util";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ConnectionError, InfeasibleError, Maxent, RateLimitError, TimeoutError } from "../../../sdk/index.ts";

const coin = { p: [0.5, 0.5] };
const answer = () => Response.json({ entropy: 1 });
const problem =
  (status, code, headers = {}, issues = []) =>
  () =>
    Response.json({ code, detail: code, issues }, { status, headers });
const unplugged = () => Promise.reject(new TypeError("fetch failed"));
const silent = (init) =>
  new Promise((_, reject) => init.signal.addEventListener("abort", () => reject(init.signal.reason)));
/** Its body ignores the signal, as one may in Node. */
const stuck = (status) => () => new Response(new ReadableStream(), { status });

/** A client whose server gives these replies in turn, and then the last one again. */
function scripted(replies, options = {}) {
  const calls = [];
  async function fetch(url, init) {
    expect(this).toBeUndefined();
    calls.push({ url, at: Date.now(), ...init });
    return replies[Math.min(calls.length, replies.length) - 1](init);
  }
  return { calls, client: new Maxent({ baseUrl: "http://127.0.0.1/", fetch, ...options }) };
}

async function settled(promise) {
  const outcome = promise.catch((error) => error);
  await vi.runAllTimersAsync();
  return outcome;
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test.each([
  ["a network error", unplugged],
  ["408", () => new Response("", { status: 408 })],
  ["429", problem(429, "rate_limited")],
  ["503", problem(503, "busy")],
  ["a proxy's 502 page", () => new Response("<html>Bad gateway</html>", { status: 502 })],
])("%s is tried twice more, after about half a second and then a second", async (_, failure) => {
  const { client, calls } = scripted([failure, failure, answer]);
  expect(await settled(client.measure(coin))).toEqual({ entropy: 1 });
  const waits = [calls[1].at - calls[0].at, (calls[2].at - calls[1].at) / 2];
  expect(waits.every((wait) => wait >= 374 && wait <= 500)).toBe(true);
});

test("after the last try, the failure is typed and keeps its cause", async () => {
  const { client, calls } = scripted([unplugged]);
  const error = await settled(client.measure(coin));
  expect(error).toBeInstanceOf(ConnectionError);
  expect([calls.length, error.cause.message]).toEqual([3, "fetch failed"]);
});

test("a refusal is not tried again, and a conflict is data", async () => {
  const issues = [
    { path: "constraints.2", message: "m", attainable: { min: 1, max: 6 } },
    { path: "bounds", message: "m" },
  ];
  const { client, calls } = scripted([problem(422, "infeasible", { "x-request-id": "r1" }, issues)]);
  const error = await settled(client.solve({ outcomes: "x\n1" }));
  expect(error).toBeInstanceOf(InfeasibleError);
  expect(error).toMatchObject({
    status: 422,
    requestId: "r1",
    conflict: [{ constraint: 2, attainable: { max: 6 } }, { path: "bounds" }],
  });
  expect(calls).toHaveLength(1);
});

test("Retry-After is honoured, as seconds or as a date", async () => {
  vi.setSystemTime(0);
  const later = new Date(10_000).toUTCString();
  const { client, calls } = scripted([
    problem(503, "busy", { "retry-after": "3" }),
    problem(503, "busy", { "retry-after": later }),
    answer,
  ]);
  await settled(client.measure(coin));
  expect(calls.map(({ at }) => at)).toEqual([0, 3000, 10_000]);
});

test("a wait of over a minute is left to the caller", async () => {
  const { client, calls } = scripted([problem(429, "rate_limited", { "retry-after": "600" })]);
  const error = await settled(client.measure(coin));
  expect([error.constructor, error.retryAfter, calls.length]).toEqual([RateLimitError, 600, 1]);
});

test("a retried write carries one idempotency key, and the next write another", async () => {
  const { client, calls } = scripted([unplugged, answer]);
  await settled(client.models.put("m", { model: { format: 1 } }));
  await settled(client.models.put("m", { model: { format: 1 } }));
  const [first, retry, next] = calls.map(({ headers }) => headers["idempotency-key"]);
  expect(retry).toBe(first);
  expect(next).not.toBe(first);
});

test.each([silent, stuck(200)])("silence times out, and one call's options outrank the client's", async (reply) => {
  const { client, calls } = scripted([reply], { maxRetries: 5 });
  expect(await settled(client.measure(coin, { timeout: 50, maxRetries: 0 }))).toBeInstanceOf(TimeoutError);
  expect(calls).toHaveLength(1);
});

test.each([
  ["in flight", silent],
  ["in an answer's body", stuck(200)],
  ["in a problem's body", stuck(422)],
  ["between tries", unplugged],
])("an abort %s ends the call with the signal's reason", async (_, reply) => {
  const { client, calls } = scripted([reply]);
  const controller = new AbortController();
  setTimeout(() => controller.abort("enough"), 100);
  expect(await settled(client.measure(coin, { signal: controller.signal }))).toBe("enough");
  expect(calls).toHaveLength(1);
});

test("a page that answers 200 in the API's place is an error", async () => {
  const { client } = scripted([
    () => new Response("<html>Sign in</html>", { headers: { "content-type": "text/html" } }),
  ]);
  expect(await settled(client.measure(coin))).toMatchObject({ code: "bad_response", status: 200 });
  expect(await settled(client.reweightCsv({ data: "x\n1" }))).toMatchObject({ code: "bad_response" });
});

test("a list is iterated across its pages", async () => {
  const { client, calls } = scripted([
    () => Response.json({ models: [1, 2], cursor: "a&b" }),
    () => Response.json({ models: [3] }),
  ]);
  const models = [];
  for await (const model of client.models.list()) models.push(model);
  expect(models).toEqual([1, 2, 3]);
  expect(calls.map(({ url }) => url)).toEqual([
    "http://127.0.0.1/v1/models",
    "http://127.0.0.1/v1/models?cursor=a%26b",
  ]);
});

test("typed arrays travel as arrays, and an infinite cell does not become a missing one", async () => {
  const { client, calls } = scripted([answer]);
  const outcomes = Object.freeze({ x: Float64Array.of(1, NaN), y: Object.freeze([Infinity, 2n]) });
  await settled(client.solve({ outcomes }));
  expect(JSON.parse(calls[0].body)).toEqual({ outcomes: { x: [1, null], y: ["Infinity", "2"] } });
});

test("a name cannot turn one call into another", async () => {
  const { client, calls } = scripted([answer]);
  await settled(client.models.get("a/b?c"));
  expect(calls[0].url).toBe("http://127.0.0.1/v1/models/a%2Fb%3Fc");
  expect(() => client.models.get("..")).toThrow(/not a name/);
});

test("the key is sent, and not shown when the client is logged", async () => {
  const { client, calls } = scripted([answer], { apiKey: "sesame" });
  await settled(client.measure(coin));
  expect(calls[0].headers.authorization).toBe("Bearer sesame");
  expect(inspect(client, { depth: 9 })).not.toContain("sesame");
});
