import fc from "fast-check";
import { expect, test } from "vitest";
import { checkTextSection, readTextSection } from "../../../../shared/classifier/text/section.ts";
import { apply, fit } from "../support.ts";
import { fitRows, textRows } from "./support.ts";

const tickets = [
  ["refund my order", "refund"],
  ["I want a refund", "refund"],
  ["refund please", "refund"],
  ["我要退款", "refund"],
  ["where is my parcel", "track"],
  ["track the parcel", "track"],
  ["parcel not here", "track"],
  ["包裹在哪里", "track"],
].map(([text, y]) => ({ text, y }));
const { model, report } = fit(tickets, { l2: 0.05, columns: { text: "text" } });
const predict = (text) => apply(model, [text], { explain: true }).predictions[0];

test.each([
  ["REFUNDS", "refund", "REFUNDS"],
  ["a refnd", "refund", "refnd"],
  ["my ＰＡＲＣＥＬ", "track", "ＰＡＲＣＥＬ"],
  ["请退款", "refund", "退款"],
])("%j is %s, because of %j", (text, label, word) => {
  expect(predict(text)).toMatchObject({ label });
  expect(predict(text).reasons[0].feature).toBe(word);
  expect(predict(text).noEvidence).toBeUndefined();
});

test.each(["", "жжж", "xyzzy plugh"])("%j is no evidence", (text) => {
  expect(predict(text)).toMatchObject({ noEvidence: true, reasons: [] });
});

test("strange words weaken an opinion", () => {
  expect(predict("refund жук зуб щит").probability).toBeLessThan(predict("refund").probability - 0.05);
});

test("each class's strongest word is the one that its rows share", () => {
  expect(report.strongestWords.map(({ words }) => words[0])).toEqual(["refund", "parcel"]);
});

test("a word can mean one thing in one column and another in the next", () => {
  const rows = [
    { from: "bank", to: "card", y: "out" },
    { from: "card", to: "bank", y: "in" },
  ];
  const trained = fit(rows, { l2: 0.05, columns: { from: "text", to: "text" } });
  expect(apply(trained.model, rows).predictions.map(({ label }) => label)).toEqual(["out", "in"]);
});

const rows = textRows({ rows: 60, classes: 3, words: 15 });
const { text: bytes } = fitRows(rows, 0.1);
const shape = { vectors: 3 };

test("the words' reasons add up to the contrast of the scores", () => {
  const scorer = readTextSection(bytes, shape);
  for (const { text } of rows) {
    const texts = [`${text}s ${text}`];
    const scores = new Float64Array(3);
    scorer.addScores(texts, scores);
    const reasons = scorer.reasons(texts, Float64Array.of(1, -1, 0));
    expect(reasons.reduce((sum, { contribution }) => sum + contribution, 0)).toBeCloseTo(scores[0] - scores[1], 9);
  }
});

test("a section that is cut short, or has too many classes, is refused", () => {
  expect(checkTextSection(bytes, shape)).toBeUndefined();
  for (const length of [0, 19, 20, bytes.length - 1])
    expect(checkTextSection(bytes.slice(0, length), shape)).toBeDefined();
  expect(checkTextSection(bytes, { vectors: 2 })).toBeDefined();
});

test("damaged bytes are refused, or give finite scores", () => {
  const place = fc.oneof(fc.nat(19), fc.nat(bytes.length - 1));
  fc.assert(
    fc.property(fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 3 }), (changes) => {
      const damaged = bytes.slice();
      for (const [at, value] of changes) damaged[at] = value;
      if (checkTextSection(damaged, shape)) return;
      const scores = new Float64Array(3);
      for (const { text } of rows) readTextSection(damaged, shape).addScores([`${text}x`], scores);
      expect(scores.every(Number.isFinite)).toBe(true);
    }),
    { seed: 1, numRuns: 300 },
  );
});
