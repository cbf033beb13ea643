import { createExecutionContext } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { app } from "../../worker/app.ts";

export const KEY = "test-key";
export const ORIGIN = "https://maxent.test";

export const burgers = { outcomes: { price: [1, 2, 3, 8] }, constraints: [{ mean: "price", equals: 2.5 }] };

export const fruit = {
  data: "grams,colour,kind\n150,red,apple\n170,green,apple\n120,yellow,banana\n130,yellow,banana\n140,green,banana\n",
  label: "kind",
  l2: 1,
};

export function freshName() {
  return `m-${crypto.randomUUID()}`;
}

/** Calls the worker. A plain object goes as JSON, `key: null` sends none, and `vars` stand in for bindings. */
export async function call(path, body?, { method, key = KEY, headers = {}, vars = {}, signal } = {}) {
  const isRaw = body === undefined || typeof body === "string" || body.constructor !== Object;
  const request = new Request(ORIGIN + path, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers: { ...(key && { authorization: `Bearer ${key}` }), ...headers },
    body: isRaw ? body : JSON.stringify(body),
    signal,
  });
  const response = await app.fetch(request, { ...env, ...vars }, createExecutionContext());
  const text = new TextDecoder().decode(await response.arrayBuffer());
  const json = /json/.test(response.headers.get("content-type")) ? JSON.parse(text) : undefined;
  return { status: response.status, headers: response.headers, text, json };
}

export function form(parts) {
  const data = new FormData();
  for (const [name, value] of Object.entries(parts)) data.append(name, value);
  return data;
}
