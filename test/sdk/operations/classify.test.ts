import { describe, expect, test } from "vitest";
import { classify, classifyCsv, evaluate, loadModel } from "../../../sdk/local.ts";
import { classify as classifyTask } from "../../../sdk/operations/classify.ts";
import { Host } from "../../../shared/work/host.ts";
import { NO_LIMITS } from "../../../shared/work/limits.ts";
import { runNow } from "../../../shared/work/task.ts";
import { apply, codesOf, fit, probabilitiesOf, randomRows, range, refusalOf } from "../../shared/classifier/support.ts";

const rows = randomRows({ rows: 600, levels: [4], classes: 20, missing: 0.05 });
const { model } = fit(rows);
const colours = { data: { c: ["red", "red", "blue", "blue"], y: [..."aabb"] }, label: "y", l2: 1 };
const notes = ["refund my order", "want a refund", "where is my parcel", "track the parcel"];
const textModel = fit({ note: notes, y: ["refund", "refund", "track", "track"] }).model;

describe("classify", () => {
  test("ranks best first, five by default, with the entropy of all classes in the base", () => {
    const [all] = apply(model, [rows[0]], { top: 99 }).predictions;
    const probabilities = all.ranking.map(({ probability }) => probability);
    expect(probabilities).toEqual(probabilities.toSorted((a, b) => b - a));
    expect(probabilities.reduce((a, b) => a + b)).toBeCloseTo(1, 12);
    const entropy = expect.closeTo(-probabilities.reduce((sum, p) => sum + p * Math.log2(p), 0), 12);
    expect(apply(model, [rows[0]], { base: 2 }).predictions).toEqual([
      { ...all.ranking[0], entropy, ranking: all.ranking.slice(0, 5) },
    ]);
  });

  test("matches names and levels loosely, and passes over other columns", async () => {
    const { predictions, warnings } = await classify({ train: colours, inputs: [{ " C": "RED ", extra: [] }] });
    expect([predictions[0].label, predictions[0].noEvidence, warnings]).toEqual(["a", undefined, []]);
  });

  test("gives an unseen level no weight, with a warning", async () => {
    const answer = await classify({ train: colours, inputs: [{ c: "green" }] });
    expect(answer.predictions[0]).toMatchObject({ probability: expect.closeTo(0.5, 9), noEvidence: true });
    expect(answer.warnings).toEqual([{ code: "unseen_level", message: expect.stringContaining('"green"') }]);
  });

  test("finds no evidence in a row of missing cells", () => {
    const { predictions } = apply(model, [{ x0: null, x1: "NA", c0: "" }, { x0: 1 }]);
    expect(predictions.map(({ noEvidence }) => noEvidence)).toEqual([true, undefined]);
  });

  test("stays finite far outside the data", () => {
    const tiny = fit({ x: [1e-200, 2e-200, 5e-200], z: [1, 1, 1], y: [..."aab"] }, { l2: 1 }).model;
    expect(
      probabilitiesOf(tiny, [
        { x: 1e308, z: -1e308 },
        { x: -1e308, z: 1e308 },
      ]),
    ).toEqual([
      [0, 1],
      [1, 0],
    ]);
  });

  test("explains by what each column adds to the log odds", () => {
    const two = fit(randomRows({ rows: 200, levels: [3] }), { l2: 1 }).model;
    const input = { x0: 2, x1: two.numbers[1].mean, c0: "unseen" };
    const [moved, middle] = probabilitiesOf(two, [input, { ...input, x0: two.numbers[0].mean }]).map(([a, b]) =>
      Math.log(b / a),
    );
    const { reasons } = apply(two, [input], { explain: true }).predictions[0];
    expect(reasons).toEqual([{ feature: "x0", contribution: expect.closeTo(Math.abs(moved - middle), 9) }]);
  });

  test("takes a list of missing texts, and says how to send a lone one", () => {
    expect(apply(textModel, [null]).predictions[0].noEvidence).toBe(true);
    expect(refusalOf(() => apply(textModel, "my parcel")).message).toContain("put it in an array");
  });

  test("takes strings for a text model", () => {
    const { predictions } = apply(textModel, [null, "a REFUND"], { explain: true });
    expect(predictions).toMatchObject([{ noEvidence: true }, { label: "refund" }]);
    expect(predictions[1].reasons[0].feature).toBe("REFUND");
  });

  test.each([
    [{ model, inputs: [{ x0: 1, x1: 2 }] }, "inputs", '"c0"'],
    [{ model, inputs: [{ ...rows[0], x0: "tall" }] }, "inputs", '"tall"'],
    [{ model, inputs: ["hello"] }, "inputs", "bare string"],
    [{ model: textModel, inputs: ["hello", { note: "hi" }] }, "inputs.1", "not a string"],
    [{ model: "tickets@2", inputs: rows }, "model", "no store"],
    [{ train: { ...colours, label: "z" }, inputs: rows }, "train.label", '"z"'],
    [{ train: { ...colours, l2: 0 }, inputs: rows }, "train.l2", "without end"],
    [{ train: { ...colours, data: [] }, inputs: rows }, "train.data", "row"],
  ])("refuses case %#, saying where", async (request, path, words) => {
    await expect(classify(request)).rejects.toMatchObject({
      message: expect.stringContaining(words),
      issues: [{ path }],
    });
  });

  test.each([{ top: 20 }, { top: 1, coverage: 0.9999 }])("refuses an answer past the limit, with %j", (options) => {
    const host = new Host({ limits: { ...NO_LIMITS, answerValues: 5000 } });
    expect(refusalOf(() => runNow(classifyTask({ model, inputs: rows, ...options }, host))).code).toBe("too_large");
  });
});

describe("classify as CSV", () => {
  test("adds two columns to the rows as they came", async () => {
    const { csv, warnings } = await classifyCsv({ train: colours, inputs: "id,c\n007,RED\n008,green\n" });
    expect(csv).toMatch(/^id,c,prediction,probability\r?\n007,RED,a,0\.6\d+\r?\n008,green,/);
    expect(warnings).toEqual(["unseen_level"]);
  });

  test("puts strings under the model's column, and names the new ones as asked", async () => {
    const { csv } = await classifyCsv({ model: textModel, inputs: ["my parcel"], as: "team" });
    expect(csv).toMatch(/^note,team,team_probability\r?\nmy parcel,track,/);
  });

  test("adds the sets and reasons that were asked for", async () => {
    const request = { model, inputs: rows.slice(0, 3), coverage: 0.9, explain: true };
    const [header, ...lines] = (await classifyCsv(request)).csv.trim().split(/\r?\n/);
    expect(header).toMatch(/,prediction,probability,prediction_set,prediction_reasons$/);
    expect(lines.map((line) => line.split(",").slice(-2))).toEqual(
      (await classify(request)).predictions.map(({ set, reasons }) => [
        set.join(" | "),
        reasons.map(({ feature }) => feature).join(" | "),
      ]),
    );
  });

  test("refuses a name that is taken", async () => {
    const request = { train: colours, inputs: [{ c: "red" }], as: { probability: "c" } };
    await expect(classifyCsv(request)).rejects.toMatchObject({ code: "invalid_request" });
  });
});

describe("evaluate with a model", () => {
  test("scores as its probabilities would be scored", async () => {
    const elsewhere = {
      classes: model.classes,
      probabilities: probabilitiesOf(model, rows),
      labels: rows.map(({ y }) => y),
    };
    const { accuracy, crossEntropy, confidenceLoss, confusions } = await evaluate({ ...elsewhere, base: 2 });
    expect(await evaluate({ model, data: rows, base: 2 })).toMatchObject({
      accuracy,
      confusions,
      crossEntropy: expect.closeTo(crossEntropy, 10),
      confidenceLoss: expect.closeTo(confidenceLoss, 10),
    });
  });

  test("counts an unseen label as wrong, and leaves out a row with none", async () => {
    const small = fit(colours.data, { l2: 1 }).model;
    const answer = await evaluate({ model: small, data: { c: ["red", "red", "red"], y: ["a", "z", null] } });
    const crossEntropy = expect.closeTo(-Math.log(probabilitiesOf(small, [{ c: "red" }])[0][0]), 12);
    expect(answer).toMatchObject({ rows: 2, accuracy: 0.5, crossEntropy });
    expect(codesOf(answer)).toEqual(["missing_label", "unseen_label"]);
  });

  test("refuses rows with no label that the model knows", async () => {
    await expect(evaluate({ model, data: [{ ...rows[0], y: "z" }] })).rejects.toThrow("No label");
    await expect(evaluate({ model, data: [{ x0: 1, x1: 1, c0: "v0" }] })).rejects.toThrow('must be in column "y"');
  });
});

describe("loadModel", () => {
  test("answers as classify does", () => {
    const options = { top: 3, coverage: 0.8, explain: true, base: 2 };
    const inputs = [...rows.slice(0, 40), { x0: "1.5", x1: "NA", c0: " V1" }];
    expect(inputs.map((row) => loadModel(model).predict(row, options))).toEqual(
      apply(model, inputs, options).predictions,
    );
    expect(loadModel(textModel).predict(" my parcel")).toEqual(
      apply(textModel, [{ note: " my parcel" }]).predictions[0],
    );
    expect(loadModel(model).predict({ X0: 1, "x1 ": 2, c0: "v0" })).toEqual(
      loadModel(model).predict({ x0: 1, x1: 2, c0: "v0" }),
    );
  });

  test("warns of an unseen level as classify does", () => {
    const input = { ...rows[0], c0: "new" };
    const { predictions, warnings } = apply(model, [input]);
    expect(warnings).toHaveLength(1);
    expect(loadModel(model).predict(input)).toEqual({ ...predictions[0], warnings });
  });

  test("matches a numeric level however it is written", () => {
    const coded = loadModel(
      fit({ c: range(8, (i) => 1.5 + (i % 2)), y: [..."abababab"] }, { columns: { c: "category" } }).model,
    );
    expect([2.5, "2.50", "1.5"].map((c) => coded.predict({ c }).label)).toEqual(["b", "b", "a"]);
  });

  test.each([
    ["hello", undefined, "bare string"],
    [[rows[0]], undefined, "one input"],
    [{ x0: 1 }, undefined, '"x1" and "c0"'],
    [{ ...rows[0], x1: Infinity }, undefined, '"x1" must hold a finite number'],
    [rows[0], { top: 0 }, "whole number"],
    [rows[0], { coverage: 90 }, "between 0 and 1"],
    [rows[0], { explan: true }, 'Did you mean "explain"'],
  ])("throws the SDK's error for case %#", (input, options, words) => {
    const error = expect.objectContaining({ status: 400, message: expect.stringContaining(words) });
    expect(() => loadModel(model).predict(input, options)).toThrow(error);
  });
});

describe("levels that look like numbers", () => {
  const twice = (values) => [...values, ...values];

  test.each([[["1.1", "1.10", "2"]], [["1.1", "1.10", "beta"]], [["2", "2.0", "beta"]]])(
    "%j stay apart as levels and as labels, whatever else is in the batch",
    async (levels) => {
      const trained = fit({ v: twice(levels), y: twice(levels) }, { columns: { v: "category" } });
      expect(trained.report.classes).toEqual(levels.toSorted());
      expect(codesOf(trained)).toContain("levels_differ_by_case");
      for (const batch of [levels, ...levels.map((level) => [level])]) {
        const { predictions } = await classify({ model: trained.model, inputs: { v: batch } });
        expect(predictions.map(({ label }) => label)).toEqual(batch);
        expect(loadModel(trained.model).predict({ v: batch[0] }).label).toBe(batch[0]);
        expect((await evaluate({ model: trained.model, data: { v: batch, y: batch } })).accuracy).toBe(1);
      }
    },
  );

  test("other spellings of a number find its level", async () => {
    const { model } = fit("v;y\n1,50;a\n2,0;b\n1.000,0;c\n", { columns: { v: "category" } });
    const { predictions, warnings } = await classify({ model, inputs: { v: [1.5, "2.00", 1000] } });
    expect([predictions.map(({ label }) => label), warnings]).toEqual([["a", "b", "c"], []]);
  });
});
