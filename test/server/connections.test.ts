// What only a real socket shows: callers who stall or hang up, and requests that share the isolate.
import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { LIMITS } from "../../sdk/contracts/limits.ts";
import { startServer } from "../support/server.ts";

const lines = [];
let server;

beforeAll(async () => {
  server = await startServer({ onLog: (line) => line.startsWith("{") && lines.push(JSON.parse(line)) });
});

afterAll(() => server.stop());

function open(path, length) {
  const headers = { authorization: `Bearer ${server.key}`, "content-length": length };
  return httpRequest(server.directUrl + path, { method: "POST", headers, agent: false }).on("error", () => {});
}

function post(path, body) {
  const headers = { authorization: `Bearer ${server.key}`, connection: "close" };
  return fetch(server.directUrl + path, { method: "POST", headers, body: JSON.stringify(body) });
}

const logged = (line) => vi.waitFor(() => expect(lines).toContainEqual(expect.objectContaining(line)), 60_000);

const scramble = (row, column) => Math.imul(row + 1, 2 * column * 40_503 + 2_654_435_761) >>> 22;

/** Seconds of work. */
const longTraining = {
  data: Object.fromEntries(
    Array.from({ length: 40 }, (_, column) => [
      `x${column}`,
      Array.from({ length: 8000 }, (_, row) => scramble(row, column) % 200),
    ]),
  ),
  label: "x0",
};

// One at a time: they share the isolate's memory, so side by side the order of their arrival would decide who waits.
describe("a caller who", () => {
  it("announces too long a body is refused before sending it", async () => {
    const upload = open("/v1/solve", LIMITS.key.bodyBytes + 1);
    upload.flushHeaders();
    const [response] = await once(upload, "response");
    expect(JSON.parse(await text(response)).code).toBe("too_large");
    upload.destroy();
  });

  it("stalls in an upload gets 408, and holds too little to keep a large request out", async () => {
    const uploads = Array.from({ length: 8 }, () => open("/v1/measure", LIMITS.key.bodyBytes));
    const ended = uploads.map((upload) => once(upload, "response"));
    for (const upload of uploads) upload.write("[".padEnd(1000));
    const large = post("/v1/measure", { p: Array(500_000).fill(1), normalize: true });
    expect((await Promise.race([large, ...ended])).status).toBe(200);
    expect((await Promise.all(ended)).map(([response]) => response.statusCode)).toEqual(Array(8).fill(408));
    for (const upload of uploads) upload.destroy();
  });

  it("hangs up in an upload ends the request", async () => {
    const upload = open("/v1/evaluate", 2 ** 22);
    await new Promise((sent) => upload.write("[".padEnd(2 ** 20), sent));
    // A later call is answered only once this one has reached the worker.
    await post("/v1/measure", { p: [1] });
    upload.destroy();
    await logged({ route: "POST /v1/evaluate", status: 499 });
  });

  it("hangs up in a download is no fault of the server's", async () => {
    const body = JSON.stringify({ data: { x: Array(300_000).fill(1) }, total: 1e5 });
    const request = open("/v1/reweight", body.length).end(body);
    request.on("socket", (socket) => socket.once("data", () => socket.resetAndDestroy()));
    await logged({ route: "POST /v1/reweight", status: 499 });
  });

  it("never reads a large answer is cut off", async () => {
    const body = JSON.stringify({ outcomes: { x: Array(600_000).fill(1) } });
    const request = open("/v1/solve", body.length).end(body);
    await once(request, "response");
    await logged({ route: "POST /v1/solve", status: 408 });
    request.destroy();
  });
});

describe("long work", () => {
  it("lets small requests through, and stops when its caller hangs up", async () => {
    const body = JSON.stringify(longTraining);
    const training = open("/v1/train", body.length).end(body);
    const answered = vi.fn();
    training.on("response", answered);
    await once(training, "finish");
    for (let i = 0; i < 10; i++) expect((await post("/v1/measure", { p: [1] })).status).toBe(200);
    expect(answered).not.toHaveBeenCalled();
    // Local workerd notices a reset, and not a plain close.
    training.socket.resetAndDestroy();
    await logged({ route: "POST /v1/train", status: 499 });
  });
});

describe("the page", () => {
  it("has a strict content security policy, and leaves other paths to the worker", async () => {
    const policy = (await fetch(server.url)).headers.get("content-security-policy");
    expect(policy).toContain("default-src 'none'");
    expect(policy).not.toMatch(/'unsafe-|\*/);
    expect((await (await fetch(`${server.url}/nothing`)).json()).code).toBe("not_found");
  });
});
