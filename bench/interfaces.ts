// The ways in which users call an operation. Whatever a user would have at hand is made before the clock starts.
import { Agent, request as httpRequest } from "node:http";
import { Maxent } from "maxent-edge";
import * as local from "maxent-edge/local";
import { LIMITS } from "../sdk/contracts/limits.ts";
import type { Case } from "./case.ts";

export const INTERFACES = ["local, arrays", "local, CSV", "HTTP, JSON", "HTTP, CSV", "SDK client"] as const;
export type Interface = (typeof INTERFACES)[number];

export interface Server {
  url: string;
  key: string;
}

type Caller = Record<string, (request: object) => Promise<unknown>>;

/** In characters of CSV. An app has a table this small as arrays, and a larger one as a file. */
const SMALL_TABLE = 20_000;

const agent = new Agent({ keepAlive: true });

/** Answers with the bytes that came back, as curl would. */
export function post({ url, key }: Server, path: string, body: Buffer, type = "application/json"): Promise<Buffer> {
  const headers = {
    authorization: `Bearer ${key}`,
    "content-type": type,
    "content-length": body.length,
    "accept-encoding": "identity",
  };
  return new Promise((resolve, reject) => {
    httpRequest(url + path, { method: "POST", agent, headers }, (response) => {
      const chunks: Buffer[] = [];
      response.on("data", (chunk) => chunks.push(chunk)).on("error", reject);
      response.on("end", () => resolve(Buffer.concat(chunks)));
    })
      .on("error", reject)
      .end(body);
  });
}

export const TOO_LARGE = "over a limit";

type Call = (() => Promise<unknown>) | typeof TOO_LARGE;

function ifFits(body: Buffer, call: Call): Call {
  return body.length > LIMITS.key.bodyBytes ? TOO_LARGE : call;
}

/** A call for each interface that can carry the case. One over raw HTTP answers with bytes. */
export async function callsOf(
  { operation, tableKey, columns, fields }: Case<unknown>,
  csv: string,
  server: Server,
): Promise<Partial<Record<Interface, Call>>> {
  // The server may have closed idle connections while the peers held up this thread.
  agent.destroy();
  const withTable = (table: unknown): object => ({
    ...fields,
    ...(tableKey ? { [tableKey]: table } : (table as object)),
  });
  const inProcess = (local as unknown as Caller)[operation];
  const client = new Maxent({ baseUrl: server.url, apiKey: server.key }) as unknown as Caller;
  const plain = Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, [...values]]));
  const json = Buffer.from(JSON.stringify(withTable(plain)));
  const arrays = withTable(columns);
  const always = {
    "local, arrays": () => inProcess(arrays),
    "HTTP, JSON": ifFits(json, () => post(server, `/v1/${operation}`, json)),
  };
  const sendArrays = (): Promise<unknown> => client[operation](arrays);
  if (!tableKey) return { ...always, "SDK client": sendArrays };

  const file = new Blob([csv]);
  const form = new FormData();
  form.set(tableKey, file);
  for (const [name, value] of Object.entries(fields)) {
    if (value !== undefined) form.set(name, typeof value === "string" ? value : JSON.stringify(value));
  }
  const upload = new Response(form);
  const uploadBytes = Buffer.from(await upload.arrayBuffer());
  return {
    ...always,
    "local, CSV": () => inProcess(withTable(csv)),
    "HTTP, CSV": ifFits(uploadBytes, () =>
      post(server, `/v1/${operation}`, uploadBytes, upload.headers.get("content-type") as string),
    ),
    "SDK client": csv.length < SMALL_TABLE ? sendArrays : ifFits(uploadBytes, () => client[operation](withTable(file))),
  };
}
