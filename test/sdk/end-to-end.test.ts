// The client against the built worker in miniflare, beside local mode.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { InvalidRequestError, Maxent, NotFoundError, UnauthorizedError } from "../../sdk/index.ts";
import * as local from "../../sdk/local.ts";
import { startServer } from "../support/server.ts";

let server;
let maxent;
beforeAll(async () => {
  server = await startServer();
  maxent = new Maxent({ baseUrl: server.url, apiKey: server.key });
});
afterAll(() => server.stop());

const file = (name) => new File([readFileSync(`examples/${name}`)], name);
const die = { x: Float64Array.of(1, 2, 3, 4, 5, 6) };
const sexes = [{ shares: "sex", equals: { F: 0.5, M: 0.5 } }];
const fit = { data: file("survey.csv"), label: "age", l2: 1 };

/** Runtimes may differ in the last digits of exp and log. */
function rounded(answer) {
  const round = (_, value) => (typeof value !== "number" ? value : `${Math.round(value * 1e8) / 1e8 + 0}`);
  return JSON.parse(JSON.stringify(answer, round));
}

test.each([
  [
    "solve",
    { outcomes: die, constraints: [{ mean: "x", equals: 4.5 }], prior: Float64Array.of(1, 1, 1, 1, 5, 1), base: 2 },
  ],
  ["reweight", { data: file("survey.csv"), constraints: sexes, bounds: { max: 2 } }],
  [
    "reweight",
    { data: file("survey.csv"), match: { data: new Blob(["satisfaction\n3\n4"]), columns: ["satisfaction"] } },
  ],
  ["measure", { p: [0.5, 0.5], q: [1, 0] }],
  ["classify", { train: fit, inputs: [{ sex: "F", satisfaction: 5 }], explain: true }],
  ["classify", { train: { data: file("tickets.csv"), label: "team", l2: 0.1 }, inputs: ["where is my parcel"] }],
  ["evaluate", { classes: ["a", "b"], probabilities: [[1, 0]], labels: ["b"] }],
])("%s answers the same through the client and in local mode (%#)", async (operation, request) => {
  expect(rounded(await maxent[operation](request))).toEqual(rounded(await local[operation](request)));
});

test.each([
  ["solve", { outcomes: die, constraints: [{ mean: "x", equals: 7 }] }, "InfeasibleError"],
  ["solve", { outcomes: die, constrains: [] }, "InvalidRequestError"],
  ["solve", { outcomes: file("survey.csv"), constraints: [{ mean: "income", equals: 1 }] }, "InvalidRequestError"],
  ["train", { data: { x: [1, 2, 8, 9], y: ["a", "a", "b", "b"] }, label: "y", l2: 0 }, "SeparableError"],
])("%s fails the same through the client and in local mode (%#)", async (operation, request, name) => {
  const [remote, near] = await Promise.all(
    [maxent, local].map((api) => api[operation](request).catch((error) => error)),
  );
  const { message, status, code, issues } = near;
  expect(near.name).toBe(name);
  expect(remote).toMatchObject({ name, message, status, code, issues, requestId: expect.any(String) });
});

test("an infinite figure is a number, and an infinite cell an error", async () => {
  expect((await maxent.measure({ p: [0.5, 0.5], q: [1, 0] })).divergence).toBe(Infinity);
  const request = { data: { x: [1, 2, 3, Infinity], y: ["a", "b", "a", "b"] }, label: "y", l2: 1 };
  for (const api of [maxent, local]) await expect(api.train(request)).rejects.toThrow(InvalidRequestError);
});

test("CSV answers are the same in both, with their warnings", async () => {
  const request = { data: file("survey.csv"), constraints: [{ shares: "sex", equals: { F: 0.495, M: 0.495 } }] };
  const { csv, warnings } = await maxent.reweightCsv(request);
  expect(csv).toMatch(/^\uFEFF?sex,age,satisfaction,final_weight\r?\n/);
  expect(warnings).toEqual(["rescaled"]);
  const shortened = (text) => text.replace(/(\.\d{8})\d+/g, "$1");
  expect(shortened((await local.reweightCsv(request)).csv)).toBe(shortened(csv));
});

test("a model is stored, listed, fetched, used offline and deleted", async () => {
  const input = { sex: "M", satisfaction: 2 };
  const { model } = await maxent.train({ ...fit, name: "ages" });
  const { predictions } = await maxent.classify({ model, inputs: [input] });
  expect(rounded(local.loadModel((await maxent.models.get(model)).model).predict(input))).toEqual(
    rounded(predictions[0]),
  );
  const names = [];
  for await (const { name } of maxent.models.list()) names.push(name);
  expect(names).toContain("ages");
  await expect(new Maxent({ baseUrl: server.url }).models.get("ages")).rejects.toThrow(UnauthorizedError);
  await maxent.models.delete("ages");
  await expect(maxent.models.get("ages")).rejects.toThrow(NotFoundError);
});

test("a write whose answer is lost is retried, and stored once", async () => {
  let lost = false;
  const lossy = async (url, init) => {
    const response = await fetch(url, init);
    if (lost) return response;
    lost = true;
    throw new TypeError("connection reset");
  };
  const client = new Maxent({ baseUrl: server.url, apiKey: server.key, fetch: lossy });
  expect((await client.train({ ...fit, name: "once" })).model).toBe("once@1");
  expect((await maxent.models.get("once")).version).toBe(1);
});

test("local mode reports progress, and can be cancelled from it", async () => {
  const rows = Array.from({ length: 20_000 }, (_, i) => ({
    x: Math.sin(i),
    z: Math.cos(3 * i),
    y: `c${(i * i) % 23}`,
  }));
  const controller = new AbortController();
  const onProgress = ({ phase }) => phase === "tuning" && controller.abort("enough");
  await expect(local.train({ data: rows, label: "y" }, { signal: controller.signal, onProgress })).rejects.toBe(
    "enough",
  );
});

test("describeTable gives what a form needs", async () => {
  const { rows, columns } = await local.describeTable({ data: "g;x\na;1,5\nb;NA\nb;2,5" });
  expect(rows).toBe(3);
  expect(columns).toMatchObject([
    {
      name: "g",
      numeric: false,
      distinct: 2,
      levels: [
        { level: "b", rows: 2 },
        { level: "a", rows: 1 },
      ],
    },
    { name: "x", numeric: true, missing: 1, numbers: { mean: 2, min: 1.5, max: 2.5 } },
  ]);
});

test.each([
  ["solve", /burger 0\.3546\nchicken 0\.2964\nfish 0\.2478\ntofu 0\.1011\nThe mean price can be from 4\.50 to 5\.50\./],
  ["reweight", /40 rows now count as 3\d\.\d\./],
  ["classify", /On the server: billing\nIn this process: delivery/],
])("the example %s runs", async (name, output) => {
  const env = { ...process.env, MAXENT_URL: server.url, MAXENT_KEY: server.key };
  expect((await promisify(execFile)(process.execPath, [`examples/${name}.mjs`], { env })).stdout).toMatch(output);
});

const curlLines = ["README.md", "docs/http.md"].flatMap((page) =>
  readFileSync(page, "utf8").match(/^curl (.*\\\n)*.*/gm),
);

test.each(curlLines)("%s works as pasted", async (line) => {
  const command = line
    .replace("127.0.0.1:8787", new URL(server.url).host)
    .replace("Bearer dev", `Bearer ${server.key}`);
  const { stdout } = await promisify(execFile)("sh", ["-c", `${command} -s -w '\\n%{http_code}'`]);
  expect(stdout).toMatch(/\n200$/);
});
