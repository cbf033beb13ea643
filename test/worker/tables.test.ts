// Decoding differs between runtimes, so the reader's encodings are tried inside workerd as well.
import { expect, it } from "vitest";
import { contents, read, utf8, windows1252 } from "../sdk/tables/support.ts";

const TEXT = "name;price\r\n“café” 5 €;1,5\r\n";
const utf16 = (text) => new Uint8Array(Uint16Array.from(text, (letter) => letter.charCodeAt(0)).buffer);

it.each([utf8(`\ufeff${TEXT}`), utf16(`\ufeff${TEXT}`), windows1252(TEXT)])("decodes file %#", (bytes) => {
  expect(contents(read(bytes))).toEqual({ name: ["“café” 5 €"], price: [1.5] });
});

it("decodes Shift JIS", () => {
  const line = [0x82, 0xa0, 0x82, 0xa2, 0x82, 0xcc, 0x0a];
  const bytes = Uint8Array.from([...utf8("word\n"), ...Array(40).fill(line).flat()]);
  expect(read(bytes).column(0).levels().names).toEqual(["あいの"]);
});

it("refuses bytes that are not in the encoding given", () => {
  expect(() => read(windows1252(TEXT), { encoding: "utf-8" })).toThrow(/not UTF-8/);
});
