import { describe, expect, it } from "vitest";
import { LIMITS } from "../../../sdk/contracts/limits.ts";
import { burgers, call, form, fruit } from "../support.ts";

const padded = (bytes) => '{"p":[1]}'.padEnd(bytes);
const sized = (body) => ({ "content-length": String(body.length) });

describe("a JSON body", () => {
  it("is read whatever it is labelled, and after a byte-order mark", async () => {
    const headers = { "content-type": "application/x-www-form-urlencoded" };
    expect((await call("/v1/measure", '\uFEFF{"p":[0.5,0.5],"base":2}', { headers })).json.entropy).toBe(1);
  });

  it.each([
    ["", "no body"],
    ["{", "not valid JSON"],
    ["a,b\n1,2", "curl -F"],
    ["null", "Expected an object"],
    [new Uint8Array([0x22, 0xe9, 0x22]), "not UTF-8"],
  ])("%j is refused with the cause", async (body, cause) => {
    for (const headers of [{}, sized(body)]) {
      const { json } = await call("/v1/measure", body, { headers });
      expect([json.status, json.detail]).toEqual([400, expect.stringContaining(cause)]);
    }
  });

  it.each([2 ** 15, 2 ** 18, 2 ** 18 + 1, 2 ** 20])("of %i bytes is read whole", async (bytes) => {
    const body = '{"p":[1]}'.padStart(bytes);
    for (const headers of [{}, sized(body)]) expect((await call("/v1/measure", body, { headers })).status).toBe(200);
  });

  it.each([
    ["anonymous", null, "the key"],
    ["key", undefined, "/v1/jobs"],
  ])("may reach the %s limit and not pass it, with Content-Length or without", async (caller, key, wayRound) => {
    const [full, over] = [padded(LIMITS[caller].bodyBytes), padded(LIMITS[caller].bodyBytes + 1)];
    for (const headersOf of [() => ({}), sized]) {
      expect((await call("/v1/measure", full, { key, headers: headersOf(full) })).status).toBe(200);
      const { json } = await call("/v1/measure", over, { key, headers: headersOf(over) });
      expect([json.code, json.detail]).toEqual(["too_large", expect.stringMatching(`"bodyBytes".*${wayRound}`)]);
    }
  });

  it("is refused unparsed where it nests too deep, or would not fit once parsed", async () => {
    expect((await call("/v1/solve", "[".repeat(200_000))).json.detail).toContain('"nesting"');
    // The text is cut short, so a parser would have called it invalid.
    const { json } = await call("/v1/solve", `[${"{},".repeat(2_000_000)}`);
    expect([json.code, json.detail]).toEqual(["too_large", expect.stringContaining('"memory"')]);
  });
});

describe("a multipart body", () => {
  const file = (content, name = "table.csv") => new File([content], name);

  it("gives the answer that JSON gives, with a table as CSV or as JSON, in a file or not", async () => {
    const { text } = await call("/v1/solve", { ...burgers, base: 2 });
    const [csv, json] = ["price\n1\n2\n3\n8\n", JSON.stringify(burgers.outcomes)];
    for (const outcomes of [csv, json, file(csv), file(`\uFEFF${json}`, "table.json")]) {
      const parts = { outcomes, constraints: JSON.stringify(burgers.constraints), base: "2" };
      expect((await call("/v1/solve", form(parts))).text).toBe(text);
    }
  });

  it("keeps a file's bytes for the table reader", async () => {
    const utf16 = new Uint16Array([..."\uFEFFx,kind\n1,thé\n2,café\n"].map((letter) => letter.charCodeAt(0)));
    const { json } = await call("/v1/train", form({ data: file(utf16), label: "kind", l2: "1" }));
    expect(json.report.classes.toSorted()).toEqual(["café", "thé"]);
  });

  it.each(["2024", "true", "[1]", "[id]"])("takes %s for a column's name where a name is asked for", async (label) => {
    const { json } = await call("/v1/train", form({ data: file(`${label},x\na,1\nb,2\n`), label, l2: "1" }));
    expect(json.report.classes).toEqual(["a", "b"]);
  });

  it("sets nested keys by dotted names, in any order", async () => {
    const parts = {
      "train.data": file(fruit.data.replace("grams", "net.grams")),
      "train.columns.net.grams": "ignore",
      train: '{"label":"kind","l2":1}',
      inputs: file("colour\nyellow\n"),
      top: "1",
    };
    expect((await call("/v1/classify", form(parts))).json.predictions).toMatchObject([
      { ranking: [{ label: "banana" }] },
    ]);
  });

  it("reads each of two large files, though the body is freed on the way", async () => {
    const table = (share) => file(`x\n${"1\n".repeat(share * 40_000)}${"0\n".repeat((1 - share) * 40_000)}`);
    const parts = { data: table(0.5), "match.data": table(0.25), "match.columns": '["x"]' };
    expect((await call("/v1/reweight", form(parts))).json.moments[0].achieved).toBeCloseTo(0.25, 8);
  });

  it("names a part that is unknown, repeated or broken", async () => {
    const twice = form({ p: "[1]" });
    twice.append("p", "[1]");
    expect((await call("/v1/measure", twice)).json.detail).toContain('"p" twice');
    expect((await call("/v1/measure", form({ p: "[1]", bse: "2" }))).json.detail).toContain('"base"');
    expect((await call("/v1/measure", form({ p: "[1," }))).json.detail).toContain('"p" is not valid JSON');
    const headers = { "content-type": "multipart/form-data; boundary=x" };
    expect((await call("/v1/measure", "--x\r\nhalf", { headers })).status).toBe(400);
  });

  it("cannot reach a prototype", async () => {
    await call("/v1/train", form({ "__proto__.polluted": "1", "csv.constructor.prototype.polluted": "1" }));
    expect({}.polluted).toBeUndefined();
  });
});

describe("an answer", () => {
  const reweight = {
    data: "id,g\n007,a\n008,a\n009,b\n",
    constraints: [{ shares: "g", equals: { a: 0.5, b: 0.505 } }],
  };

  it("comes as CSV where that is preferred, with warning codes in a header", async () => {
    const { text, headers } = await call("/v1/reweight", reweight, {
      headers: { accept: "application/json;q=0.5, text/csv" },
    });
    expect(text).toMatch(/^id,g,final_weight\r?\n007,a,0\.74/);
    expect(headers.get("content-type")).toContain("text/csv");
    expect(headers.get("x-warnings")).toContain("rescaled");
  });

  it.each(["*/*", "application/json, text/csv;q=0.5", "text/csv;q=0"])("is JSON under Accept: %s", async (accept) => {
    expect((await call("/v1/reweight", reweight, { headers: { accept } })).json.weights).toHaveLength(3);
  });

  it("arrives whole when it is streamed", async () => {
    const { json } = await call("/v1/solve", { outcomes: { x: Array.from({ length: 50_000 }, (_, i) => i) } });
    expect(json.probabilities).toHaveLength(50_000);
    expect(json.entropy).toBeCloseTo(Math.log(50_000), 9);
  });
});
