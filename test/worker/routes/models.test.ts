import { beforeAll, describe, expect, it } from "vitest";
import { call, form, freshName, fruit } from "../support.ts";

const inputs = [{ grams: 125, colour: "yellow" }];
const classify = (model, options?) => call("/v1/classify", { model, inputs }, options);
const put = (name, body, options?) => call(`/v1/models/${name}`, body, { method: "PUT", ...options });
const remove = (name) => call(`/v1/models/${name}`, undefined, { method: "DELETE" });

let model;

beforeAll(async () => {
  model = (await call("/v1/train", fruit)).json.model;
});

describe("stored models", () => {
  it("answer as the document does, and give that document back", async () => {
    const name = freshName();
    expect((await call("/v1/train", { ...fruit, name })).json.model).toBe(`${name}@1`);
    expect((await classify(name)).json).toEqual({ ...(await classify(model)).json, model: `${name}@1` });
    expect((await call(`/v1/models/${name}@1`)).json).toMatchObject({ name, version: 1, public: false, model });
    const scores = async (model) => (await call("/v1/evaluate", { model, data: fruit.data })).json.crossEntropy;
    expect(await scores(name)).toBeCloseTo(await scores(model), 15);
  });

  it("take a document as a file, and appear in the list", async () => {
    const name = freshName();
    const { json } = await put(name, form({ model: new File([JSON.stringify(model)], "model.json"), public: "true" }));
    expect(json).toEqual({ name, version: 1, warnings: [] });
    expect((await call("/v1/models")).json.models).toContainEqual({
      name,
      version: 1,
      public: true,
      created: expect.any(String),
    });
  });

  it("show a replacement and a delete at once, and never use a number again", async () => {
    const name = freshName();
    await put(name, { model });
    await classify(name);
    await put(name, { model });
    expect([(await classify(name)).json.model, (await classify(`${name}@1`)).json.model]).toEqual([
      `${name}@2`,
      `${name}@1`,
    ]);
    expect([(await remove(name)).status, (await remove(name)).status]).toEqual([200, 404]);
    expect((await classify(name)).status).toBe(404);
    expect((await put(name, { model })).json.version).toBe(3);
    expect((await classify(`${name}@1`)).status).toBe(404);
  });

  it("are public from a write that says so, until one says otherwise or a delete", async () => {
    const name = freshName();
    const isPublicAfter = async (request) => {
      await put(name, { model, ...request });
      return (await classify(name, { key: null })).status === 200;
    };
    expect(await isPublicAfter({})).toBe(false);
    expect(await isPublicAfter({ public: true })).toBe(true);
    expect(await isPublicAfter({})).toBe(true);
    expect(await isPublicAfter({ public: false })).toBe(false);
    expect(await isPublicAfter({ public: true })).toBe(true);
    await remove(name);
    expect(await isPublicAfter({})).toBe(false);
  });

  it("let a caller without the key classify with a public one, and nothing more", async () => {
    const [open, closed, key] = [freshName(), freshName(), null];
    await put(open, { model, public: true });
    await put(closed, { model });
    await classify(closed);
    expect((await classify(closed, { key })).text).toBe((await classify(freshName(), { key })).text);
    expect((await call("/v1/evaluate", { model: open, data: fruit.data }, { key })).status).toBe(401);
    expect((await call("/v1/train", { ...fruit, name: open }, { key })).status).toBe(401);
  });

  it("give a repeat with the same Idempotency-Key the first answer, as JSON or as a form", async () => {
    const name = freshName();
    const options = { headers: { "idempotency-key": name } };
    const first = await call("/v1/train", { ...fruit, name }, options);
    expect((await call("/v1/train", form({ ...fruit, name }), options)).text).toBe(first.text);
    expect((await call("/v1/train", { ...fruit, name, l2: 2 }, options)).status).toBe(400);
    expect((await classify(name)).json.model).toBe(`${name}@1`);
  });

  it("refuse a damaged document, a bad name, and public without a name", async () => {
    const name = freshName();
    expect((await put(name, { model: { format: 1 } })).status).toBe(400);
    expect((await call(`/v1/models/${name}`)).status).toBe(404);
    for (const bad of ["a@0", "a@latest", "../a", "", "a@1@2"]) expect((await classify(bad)).status).toBe(400);
    for (const refusal of [
      put("a@1", { model }),
      remove("a@1"),
      put("a%2Fb", { model }),
      call("/v1/train", { ...fruit, public: true }),
    ]) {
      expect((await refusal).status).toBe(400);
    }
  });
});
