import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { Maxent } from "../../sdk/index.ts";
import { startServer } from "../support/server.ts";

async function withClient(persist, use) {
  const { url, key, stop } = await startServer({ persist });
  return use(new Maxent({ baseUrl: url, apiKey: key })).finally(stop);
}

it("a stored model answers the same after a restart", async () => {
  const persist = mkdtempSync(join(tmpdir(), "maxent-restart-"));
  onTestFinished(() => rmSync(persist, { recursive: true }));
  const request = { model: "sizes", inputs: { x: [2.5] } };
  const before = await withClient(persist, async (client) => {
    await client.train({ data: { x: [1, 2, 3, 4], y: ["a", "a", "b", "b"] }, label: "y", l2: 1, name: "sizes" });
    return client.classify(request);
  });
  expect(await withClient(persist, (client) => client.classify(request))).toEqual(before);
});
