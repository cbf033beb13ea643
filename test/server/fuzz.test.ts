// Damages good requests to every endpoint of the built worker. FUZZ_RUNS sets how many for each, FUZZ_SEED which.
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { operations } from "../../sdk/contracts/operations.ts";
import { problem } from "../../sdk/contracts/problem.ts";
import { startServer } from "../support/server.ts";
import { damage, damages, examples, oddText, table } from "./fuzz-inputs.ts";

const settings = { numRuns: Number(process.env.FUZZ_RUNS ?? 60), seed: Number(process.env.FUZZ_SEED ?? 1) };
const UNBOUNDED = ["crossEntropy", "divergence"];
const HANG_MS = 30_000;

let server;
let model;

beforeAll(async () => {
  server = await startServer();
  model = (await (await send("POST", "/v1/train", JSON.stringify({ data: table, label: "kind" }))).json()).model;
  await send("PUT", "/v1/models/kept", JSON.stringify({ model }));
});

afterAll(() => server.stop());

function send(method, path, body, headers = {}) {
  const init = { method, body, headers: { authorization: `Bearer ${server.key}`, ...headers } };
  return fetch(server.directUrl + path, { ...init, signal: AbortSignal.timeout(HANG_MS) });
}

const encodings = {
  json: (request) => JSON.stringify(request),
  form(request) {
    const form = new FormData();
    for (const [name, value] of Object.entries(request ?? {})) {
      form.set(name, new Blob([typeof value === "string" ? value : JSON.stringify(value)]));
    }
    return form;
  },
  cut: (request, at) => JSON.stringify(request)?.slice(0, at),
};

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** What must hold of any right answer, beyond its shape. */
const invariants = {
  solve({ probabilities, entropy, maxEntropy, diagnostics }) {
    expect(sum(probabilities)).toBeCloseTo(1, 9);
    expect(Math.min(...probabilities)).toBeGreaterThanOrEqual(0);
    expect(entropy).toBeLessThanOrEqual(maxEntropy * (1 + 1e-12));
    expect(diagnostics.residual).toBeLessThanOrEqual(1e-6);
  },
  reweight({ weights, total, effectiveSampleSize }) {
    expect(sum(weights.map((weight) => weight / total))).toBeCloseTo(1, 6);
    expect(Math.min(...weights)).toBeGreaterThanOrEqual(0);
    expect(effectiveSampleSize).toBeLessThanOrEqual(weights.length * (1 + 1e-9));
  },
  measure: ({ entropy, divergence = 0 }) => expect(Math.min(entropy, divergence)).toBeGreaterThanOrEqual(0),
  train: ({ report }) => expect(report.objective).toBeGreaterThanOrEqual(0),
  classify({ predictions }) {
    for (const { label, probability, ranking } of predictions) {
      expect(ranking[0]).toEqual({ label, probability });
      expect(sum(ranking.map((entry) => entry.probability))).toBeLessThanOrEqual(1 + 1e-9);
    }
  },
  evaluate: ({ accuracy }) => expect(Math.abs(accuracy - 0.5)).toBeLessThanOrEqual(0.5),
};

async function check({ id, answer }, response, sent) {
  const text = await response.text();
  expect(response.status, `${sent}\n${text}`).toBeLessThan(500);
  if (/csv/.test(response.headers.get("content-type"))) return expect(text, sent).not.toMatch(/,(NaN|undefined)\r?$/m);
  const json = JSON.parse(text, (key, value) => (UNBOUNDED.includes(key) && value === "Infinity" ? Infinity : value));
  const { error } = (response.ok ? answer : problem).safeParse(json);
  expect(error?.issues, `${sent}\n${text.slice(0, 1000)}`).toBeUndefined();
  if (response.ok) invariants[id]?.(json);
  else expect(text.length).toBeLessThan(10_000);
}

it.each(Object.keys(invariants))("the undamaged requests to %s succeed", async (id) => {
  for (const request of examples(model)[id]) {
    const response = await send("POST", `/v1/${id}`, JSON.stringify(request));
    expect(response.status, await response.text()).toBe(200);
  }
});

describe("no damaged request gets a 500, a hang, a NaN or an impossible answer from", { timeout: 0 }, () => {
  it.each(operations)("$id", async (operation) => {
    const attempt = fc.record({
      example: fc.nat(),
      damages,
      encoding: fc.constantFrom("json", "json", "json", "json", "form", "form", "cut"),
      at: fc.nat(400),
      segment: fc.oneof(fc.constantFrom("fuzzed", "1"), oddText),
      accept: fc.constantFrom("*/*", "*/*", "text/csv"),
    });
    const property = fc.asyncProperty(attempt, async ({ example, damages, encoding, at, segment, accept }) => {
      const good = examples(model)[operation.id] ?? [table];
      const request = damages.reduce(damage, good[example % good.length]);
      const escaped = `${encodeURIComponent(segment.toWellFormed()).replaceAll(".", "_")}` || "_";
      const path = `${operation.path.replace(/\{\w+\}/g, escaped)}${operation.pages ? `?cursor=${escaped}` : ""}`;
      const body = operation.request && (typeof request === "string" ? request : encodings[encoding](request, at));
      const sent = `${operation.method} ${path} ${encoding} ${JSON.stringify(request)}`;
      await check(operation, await send(operation.method, path, body, { accept }), sent);
    });
    await fc.assert(property, { ...settings, endOnFailure: true });
  });
});
