import { describe, expect, it, vi } from "vitest";
import { operations } from "../../sdk/contracts/operations.ts";
import { app } from "../../worker/app.ts";
import { call, KEY } from "./support.ts";

describe("the worker", () => {
  it("has a route for each operation of the contracts, and no other under /v1", () => {
    const served = app.routes
      .filter(({ path }) => path.startsWith("/v1"))
      .map(({ method, path }) => `${method} ${path}`);
    const promised = operations.map(({ method, path }) => `${method} ${path}`);
    const anonymous = (route) => route.replace(/\{\w+\}|:\w+/g, "*");
    expect(served.map(anonymous).sort()).toEqual(promised.map(anonymous).sort());
  });

  it.each(operations.filter(({ key }) => key === "always"))("refuses $id without the key", async ({ method, path }) => {
    const { status, headers } = await call(path.replace(/\{\w+\}/g, "1"), undefined, { method, key: null });
    expect([status, headers.get("www-authenticate")]).toEqual([401, "Bearer"]);
  });

  it("says that it is alive, and what it offers, even with anonymous use off", async () => {
    const options = { key: null, vars: { ANONYMOUS: "off" } };
    expect((await call("/health", undefined, options)).json.status).toBe("ok");
    expect((await call("/openapi.json", undefined, options)).json.paths).toHaveProperty("/v1/solve");
  });

  it("answers an unknown path, and a wrong method, with a problem", async () => {
    const absent = await call("/v1/resolve", {});
    expect(absent.json).toMatchObject({ status: 404, code: "not_found", issues: [] });
    expect(absent.headers.get("content-type")).toBe("application/problem+json");
    const wrong = await call("/v1/measure");
    expect([wrong.status, wrong.json.status, wrong.headers.get("allow")]).toEqual([405, 405, "POST"]);
    expect((await call("/v1/models/a", {})).headers.get("allow")).toBe("GET, PUT, DELETE");
  });

  it("gives every response an id of its own", async () => {
    const responses = await Promise.all([
      call("/health"),
      call("/nothing"),
      call("/v1/measure", { p: [1] }),
      call("/v1/measure", {}),
    ]);
    const ids = responses.map(({ headers }) => headers.get("x-request-id"));
    expect(new Set(ids.filter(Boolean)).size).toBe(4);
  });

  it("keeps an unexpected exception's text from the caller and from the log", async () => {
    const logged = vi.spyOn(console, "error").mockImplementation(() => {});
    const STORE = { list: () => Promise.reject(new TypeError("a secret\n    at a-secret-too")) };
    const { json, text, headers } = await call("/v1/models", undefined, { vars: { STORE } });
    expect(json).toMatchObject({ status: 500, code: "internal" });
    const [line] = logged.mock.lastCall;
    expect(JSON.parse(line)).toMatchObject({ requestId: headers.get("x-request-id"), error: "TypeError" });
    expect(JSON.parse(line).stack.length).toBeGreaterThan(0);
    expect(text + line).not.toContain("secret");
  });

  it("logs a refusal by its route and code, with nothing that the caller wrote", async () => {
    const logged = vi.spyOn(console, "log").mockImplementation(() => {});
    const { headers } = await call("/v1/models/salaries", { wages: 1 }, { method: "PUT" });
    const [line] = logged.mock.lastCall;
    const expected = { requestId: headers.get("x-request-id"), route: "PUT /v1/models/:name", code: "invalid_request" };
    expect(JSON.parse(line)).toMatchObject(expected);
    expect(line).not.toMatch(new RegExp(`salaries|wages|${KEY}`));
  });
});
