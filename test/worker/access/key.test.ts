import { afterEach, describe, expect, it, vi } from "vitest";
import { addressOf } from "../../../worker/access/rate.ts";
import { call, KEY, ORIGIN } from "../support.ts";

const measure = (options) => call("/v1/measure", { p: [1] }, options);
const from = (address) => ({ "cf-connecting-ip": address });
const spent = { limit: async () => ({ success: false }) };

afterEach(() => vi.restoreAllMocks());

describe("the key", () => {
  it.each(["wrong", KEY.slice(0, -1), `${KEY}x`, KEY + KEY, KEY.toUpperCase()])(
    "refuses %s, even where none is needed",
    async (key) => {
      expect((await measure({ key })).json).toMatchObject({ status: 401, code: "unauthorized" });
    },
  );

  it("needs the scheme Bearer, in any case", async () => {
    expect((await measure({ headers: { authorization: `bearer  ${KEY}` } })).status).toBe(200);
    expect((await measure({ headers: { authorization: KEY } })).status).toBe(401);
  });

  it.each([undefined, "", " "])("when it is %j, lets nobody in and says how to set it", async (MAXENT_KEY) => {
    for (const authorization of [undefined, "Bearer", "Bearer dev", "Bearer undefined"]) {
      const headers = authorization ? { authorization } : {};
      const { json } = await call("/v1/models", undefined, { key: null, headers, vars: { MAXENT_KEY } });
      expect([json.status, json.detail]).toEqual([401, expect.stringContaining("wrangler secret put MAXENT_KEY")]);
    }
    expect((await measure({ key: null, vars: { MAXENT_KEY } })).status).toBe(200);
  });

  it.each(["off", "false", undefined])("is needed everywhere when ANONYMOUS is %s", async (ANONYMOUS) => {
    expect((await measure({ key: null, vars: { ANONYMOUS } })).status).toBe(401);
    expect((await measure({ vars: { ANONYMOUS } })).status).toBe(200);
  });
});

describe("rate limits", () => {
  it("let a slider run at 120 calls a second for a whole period", async () => {
    for (let i = 0; i < 1200; i++) expect((await measure({ key: null, headers: from("192.0.2.1") })).status).toBe(200);
  });

  it("give 429 with Retry-After without the key, and never bind the key", async () => {
    const { json, headers } = await measure({ key: null, vars: { ANONYMOUS_RATE: spent } });
    expect([json.code, headers.get("retry-after")]).toEqual(["rate_limited", "10"]);
    expect((await measure({ vars: { ANONYMOUS_RATE: spent } })).status).toBe(200);
  });

  it("charge long work more than a small call", async () => {
    const limit = vi.fn(async () => ({ success: true }));
    const request = { p: Array(600_000).fill(1), normalize: true };
    expect((await call("/v1/measure", request, { key: null, vars: { ANONYMOUS_RATE: { limit } } })).status).toBe(200);
    expect(limit.mock.calls.length).toBeGreaterThan(1);
  });

  it("tell an address that keeps guessing nothing about any key, for one period", async () => {
    const headers = from("192.0.2.2");
    let guesses = 0;
    while ((await measure({ key: `guess${guesses}`, headers })).status === 401)
      expect(++guesses).toBeLessThanOrEqual(60);
    expect((await measure({ headers })).status).toBe(429);
    expect((await measure({ headers: from("192.0.2.3") })).status).toBe(200);
    vi.spyOn(Date, "now").mockReturnValue(Date.now() + 10_000);
    expect((await measure({ headers })).status).toBe(200);
  });

  it.each([
    ["192.0.2.1", "192.0.2.1"],
    ["2001:db8:1:2:3:4:5:6", "2001:db8:1:2"],
    ["2001:db8::6", "2001:db8:0:0"],
    ["2001::2:3:4:5:6", "2001:0:0:2"],
  ])("count %s as %s", (address, subscriber) => {
    expect(addressOf(new Request(ORIGIN, { headers: from(address) }))).toBe(subscriber);
  });
});

describe("other origins", () => {
  const vars = { KEY_ORIGINS: "https://admin.test/, http://localhost:5173" };
  const preflight = async (origin) => {
    const headers = { origin, "access-control-request-headers": "Authorization,content-type,idempotency-key" };
    return (await call("/v1/train", undefined, { method: "OPTIONS", key: null, headers, vars })).headers;
  };

  it("may call without the key, and read errors and headers", async () => {
    const { headers } = await call("/v1/measure", {}, { key: null, headers: { origin: "https://any.test" } });
    expect(headers.get("access-control-allow-origin")).toBe("*");
    expect(headers.get("access-control-expose-headers")).toBe("x-request-id, x-warnings, retry-after");
  });

  it.each([ORIGIN, "https://admin.test", "http://localhost:5173"])("may send the key from %s", async (origin) => {
    expect((await preflight(origin)).get("access-control-allow-headers")).toContain("authorization");
    expect((await measure({ headers: { origin }, vars })).status).toBe(200);
  });

  it.each(["https://any.test", "https://admin.test.any.test", "http://admin.test", "null"])(
    "may not from %s",
    async (origin) => {
      expect((await preflight(origin)).get("access-control-allow-headers")).toBe("content-type, idempotency-key");
      const [right, wrong] = [
        await measure({ headers: { origin }, vars }),
        await measure({ key: "wrong", headers: { origin }, vars }),
      ];
      expect([right.status, right.json.detail]).toEqual([401, expect.stringContaining("KEY_ORIGINS")]);
      expect(wrong.text).toBe(right.text);
    },
  );
});
