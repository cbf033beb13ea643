// The built package in someone else's page, on another origin than the worker's.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { classify, train } from "../../sdk/local.ts";
import { ticketRows } from "../../worker/playground/samples/tickets.ts";
import { client, expectRefusalLogged, visit, worker } from "./support/browser.ts";

declare const sdk: typeof import("../../sdk/index.ts");
declare const local: typeof import("../../sdk/local.ts");

const SCRIPT = `import * as sdk from "maxent-edge";
  import * as local from "maxent-edge/local";
  Object.assign(window, { sdk, local });`;

async function visitOtherOrigin() {
  const { outputFiles } = await build({
    stdin: { contents: SCRIPT, resolveDir: process.cwd() },
    bundle: true,
    write: false,
    logLevel: "error",
  });
  const server = createServer((request, response) => {
    const isScript = request.url === "/app.js";
    response.setHeader("content-type", `text/${isScript ? "javascript" : "html"}; charset=utf-8`);
    response.end(isScript ? outputFiles[0].text : '<!doctype html><script src="/app.js"></script>');
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return visit(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
}

test("another origin solves with a File, and reads a conflict as typed data", async () => {
  const { page, faults } = await visitOtherOrigin();
  const { probabilities, refusal } = await page.evaluate(async (baseUrl) => {
    const maxent = new sdk.Maxent({ baseUrl });
    const outcomes = new File(["price\n1\n2\n3\n8\n"], "menu.csv");
    const { probabilities } = await maxent.solve({ outcomes, constraints: [{ mean: "price", equals: 2.5 }] });
    const error = await maxent.solve({ outcomes, constraints: [{ mean: "price", equals: 9 }] }).catch((error) => error);
    const { status, conflict, requestId } = error;
    return { probabilities, refusal: { typed: error instanceof sdk.InfeasibleError, status, conflict, requestId } };
  }, worker.url);

  expect(probabilities[0]).toBeCloseTo(0.3546, 4);
  expect(refusal).toMatchObject({
    typed: true,
    status: 422,
    conflict: [{ constraint: 0, attainable: { min: 1, max: 8 } }],
    requestId: expect.any(String),
  });
  await expectRefusalLogged(faults, 422);
});

test("another origin classifies with a public model, but may not send the key", async () => {
  const data = { x: [1, 2, 8, 9], size: ["small", "small", "large", "large"] };
  await client.train({ data, label: "size", l2: 1, name: "open", public: true });
  const { page, faults } = await visitOtherOrigin();
  const seen = await page.evaluate(async ({ url, key }) => {
    const { predictions } = await new sdk.Maxent({ baseUrl: url }).classify({ model: "open", inputs: [{ x: 10 }] });
    const error = await new sdk.Maxent({ baseUrl: url, apiKey: key }).models.get("open").catch((error) => error);
    return { label: predictions[0].label, refused: error instanceof sdk.UnauthorizedError };
  }, worker);
  expect(seen).toEqual({ label: "large", refused: true });
  await expectRefusalLogged(faults, 401);
});

test("a model answers the same in the browser, Node and workerd", async () => {
  const data = ticketRows();
  const inputs = [...data.slice(0, 40), { message: "Ünseen wörds, 包裹 🙂", days_since_order: null }];
  const { model } = await train({ data, label: "team" });
  const request = { model, inputs, explain: true, coverage: 0.9 };

  const { page } = await visitOtherOrigin();
  const inBrowser = await page.evaluate(async (request) => {
    const { predict } = local.loadModel(request.model);
    const oneByOne = request.inputs.map((input) => predict(input, { explain: true, coverage: 0.9 }));
    return { oneByOne, ...(await local.classify(request)) };
  }, request);
  const inNode = await classify(request);
  const inWorkerd = await client.classify(request);

  // Math.exp and Math.log may differ in the last place from one engine to the next.
  const rounded = (answer: unknown) =>
    JSON.stringify(answer, (_, value) => (typeof value === "number" ? Number(value.toPrecision(11)) : value));
  expect(inNode.predictions).toHaveLength(inputs.length);
  for (const predictions of [inBrowser.predictions, inBrowser.oneByOne, inWorkerd.predictions]) {
    expect(JSON.parse(rounded(predictions))).toEqual(JSON.parse(rounded(inNode.predictions)));
  }
});
