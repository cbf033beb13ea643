import fc from "fast-check";
import { expect, test } from "vitest";
import { gramsOf } from "../../../../shared/classifier/text/keys.ts";
import { MOST_WORDS, termsOf } from "../../../../shared/classifier/text/terms.ts";
import { range } from "../support.ts";

function read(text, column = 0) {
  const terms = termsOf(text, column);
  const words = range(terms.count).filter((term) => !terms.isPair(term));
  return {
    keys: terms.keys.slice(0, terms.count),
    words: words.map((term) => terms.wordIn(text, term)),
    repeats: words.map((term) => terms.repeats[term]),
  };
}

test.each([
  ["Where's my card?!", ["Where's", "my", "card", "?", "!"]],
  ["привет,  друг", ["привет", ",", "друг"]],
  ["नमस्ते दोस्त।", ["नमस्ते", "दोस्त", "।"]],
  ["我要退款", ["我要", "要退", "退款"]],
  ["买iPhone吧", ["买", "iPhone", "吧"]],
  ["哈哈哈", ["哈哈"]],
  ["ขอบคุณ", ["ขอ", "อบ", "บค", "คุ", "ุณ"]],
  ["환불 요청", ["환불", "요청"]],
  ["£5😀😡", ["£", "5", "😀", "😡"]],
  [" \t\n", []],
])("%j splits into words as they were written", (text, words) => {
  expect(read(text).words).toEqual(words);
});

test.each([
  ["refund", "REFUND"],
  ["refund 12", "ｒｅｆｕｎｄ　１２"],
  ["hasn't", "hasn’t"],
  ["hasnt", "hasn't"],
  ["straße", "STRASSE"],
  ["οδός", "ΟΔΌΣ"],
  ["İptal ışık", "iptal IŞIK"],
  ["ガス", "ｶﾞｽ"],
  ["office", "oﬃce"],
  ["a  b", "a\u00a0b\n"],
])("%j and %j have the same terms", (a, b) => {
  expect(read(b).keys).toEqual(read(a).keys);
});

test("composed and decomposed letters have the same terms", () => {
  const letters = fc.constantFrom(..."aé ñệİй한がö", "\u0958");
  fc.assert(
    fc.property(fc.string({ unit: letters }), (text) => {
      expect(read(text.normalize("NFD")).keys).toEqual(read(text.normalize("NFC")).keys);
    }),
    { seed: 1 },
  );
});

test("any string has distinct terms, whose words are in it", () => {
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: "grapheme" })), (text) => {
      const { keys, words } = read(`${text}\ud800`);
      expect(new Set(keys).size).toBe(keys.length);
      expect(words).not.toContain("");
    }),
    { seed: 2 },
  );
});

test("repeats are counted, order makes pairs, and columns have their own keys", () => {
  expect(read("no no No yes").repeats).toEqual([3, 1]);
  expect(new Set(read("dog bites").keys)).not.toEqual(new Set(read("bites dog").keys));
  expect(read("card", 1).keys).not.toContain(read("card", 0).keys[0]);
});

test("n-grams ignore accents and which digit is which, and most survive a typo", () => {
  expect(gramsOf("Café", 0)).toEqual(gramsOf("cafe", 0));
  expect(gramsOf("0871", 0)).toEqual(gramsOf("5550", 0));
  const known = new Set(gramsOf("transfer", 0));
  const typed = gramsOf("transfr", 0);
  expect(typed.filter((key) => known.has(key)).length).toBeGreaterThan(0.6 * typed.length);
});

test("a text is read up to its limit of words", () => {
  expect(read(range(MOST_WORDS + 10, (i) => `w${i}`).join(" ")).words.at(-1)).toBe(`w${MOST_WORDS - 1}`);
});
