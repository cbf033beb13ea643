import { describe, expect, it } from "vitest";
import { contents, read, utf8, utf16, windows1252 } from "./support.ts";

const CLEAN = "item,price,sold\nburger,1.5,1200\ncafé,2,30\nfish,3.25,4\n";
const MENU = { item: ["burger", "café", "fish"], price: [1.5, 2, 3.25], sold: [1200, 30, 4] };
const EUROPEAN = "item;price;sold\nburger;1,5;1.200\ncafé;2;30\nfish;3,25;4\n";
const eachLine = (change, text = CLEAN) => text.replace(/.+/g, change);

describe("a file as people save it", () => {
  it.each(
    Object.entries({
      "semicolons, decimal commas and thousands points": EUROPEAN,
      tabs: CLEAN.replaceAll(",", "\t"),
      bars: CLEAN.replaceAll(",", "|"),
      "Windows line ends": CLEAN.replaceAll("\n", "\r\n"),
      "old Mac line ends": CLEAN.replaceAll("\n", "\r"),
      "mixed line ends": CLEAN.replace("\n", "\r\n").replace("30\n", "30\r"),
      "no last line end": CLEAN.trim(),
      "the end mark of DOS": `${CLEAN}\x1a`,
      "a Markdown fence": `\`\`\`csv\n${CLEAN}\`\`\`\n`,
      "every cell in quotes": CLEAN.replace(/[^,\n]+/g, '"$&"'),
      padding: CLEAN.replaceAll(",", " ,  "),
      "a space before each quoted cell": CLEAN.replace(/[^,\n]+/g, '"$&"').replaceAll(",", ", "),
      "NULs for padding": CLEAN.replace("burger", "burger\0\0"),
      "empty rows": `\n\n${CLEAN.replace("fish", ",,\n  \nfish")},,\n\n`,
      "empty columns": eachLine(",$&,,"),
      "a delimiter after the rows alone": CLEAN.replace(/\d\n/g, (end) => `${end[0]},\n`),
      "the index of pandas": eachLine((line, at) => `${at || ""},${line}`),
      "the row names of R": '"item","price","sold"\n"1","burger",1.5,1200\n"2","café",2,30\n"3","fish",3.25,4\n',
      "a title": `Menu\n${CLEAN}`,
      "a title with a comma, above semicolons": `Menu, March\n\n${EUROPEAN}`,
      "a title as wide as the table": `Menu,,\n,,\n${CLEAN}`,
      "details of the export": `Exported by,the till\nRows,3\n\n${CLEAN}`,
      "details as wide as the table": `Shop,North,Till 2\nMonth,March,Draft\n\n${CLEAN}`,
      "many comments": `${"# a note\n".repeat(60)}${CLEAN}`,
      "a row of groups": `,Figures,\n${CLEAN}`,
      "Excel's line that names the delimiter": `sep=;\n${EUROPEAN}`,
      "a byte-order mark in text": `\ufeff${CLEAN}`,
      "UTF-8 with a byte-order mark": utf8(`\ufeff"item"${CLEAN.slice(4)}`),
      "UTF-16": utf16(`\ufeff${CLEAN.replaceAll(",", "\t").replaceAll("\n", "\r\n")}`),
      "big-endian UTF-16": utf16(`\ufeff${CLEAN}`, true),
      "UTF-16 with no mark": utf16(CLEAN),
      "Windows-1252": windows1252(EUROPEAN),
    }),
  )("%s", (_, file) => {
    expect(contents(read(file))).toEqual(MENU);
    if (typeof file === "string") expect(contents(read(utf8(file)))).toEqual(MENU);
  });

  it.each([
    ["price\n1,5\n2\n3,25\n", { price: [1.5, 2, 3.25] }],
    ["price\n1,5\n", { price: [1.5] }],
    ["Menu\n\nprice\n1\n2\n", { price: [1, 2] }],
    ['text\n"one, two"\nthree\n', { text: ["one, two", "three"] }],
    ["tags\na\nb\nc;d\ne;f\n", { tags: ["a", "b", "c;d", "e;f"] }],
    ["x,\n1,\n2,\n", { x: [1, 2] }],
    ["a;b, c\nx;1,5\n", { a: ["x"], "b, c": [1.5] }],
    ["a,b\na,b\n", { a: ["a"], b: ["b"] }],
    ["a,b\nx,y\n\nz,w\nx,y\n", { a: ["x", "z", "x"], b: ["y", "w", "y"] }],
    ["a,b,c\n1,2\n3,4,5\n", { a: [1, 3], b: [2, 4], c: [null, 5] }],
    ["a,,c\n1,2,3\n", { a: [1], "column 2": [2], c: [3] }],
    ["Sales\nshop,2023,2024\nnorth,1,2\n", { shop: ["north"], 2023: [1], 2024: [2] }],
    ['"a\nb",c\n"say ""hi""\r\nnow",5" nail\n', { "a\nb": ['say "hi"\nnow'], c: ['5" nail'] }],
    ["sex,n\ntotal,3\nmale,1\ntotal,4\n", { sex: ["total", "male", "total"], n: [3, 1, 4] }],
  ])("reads %j", (file, expected) => expect(contents(read(file))).toEqual(expected));

  it("keeps the letters that Windows-1252 has and Latin-1 lacks", () => {
    expect(contents(read(windows1252("name,n\n“it’s 5 €”,1\nEspaña,2\n"))).name).toEqual(["“it’s 5 €”", "España"]);
  });

  it.each([utf8, windows1252])("finds one accent far into a file of prose", (encode) => {
    const file = `text,n\n${"the thing that is in the middle of the night,1\n".repeat(3000)}the café,2\n`;
    expect(read(encode(file)).column(0).levels().names[1]).toBe("the café");
  });

  it.each([",", ";", "\t"])("finds the header above cells of many lines, between %j", (delimiter) => {
    for (const lines of [5, 40]) {
      const review = "well, so, then\n".repeat(lines).trim();
      const file = `review${delimiter}stars\n${`"${review}"${delimiter}4\n`.repeat(6)}`;
      expect(contents(read(file))).toEqual({ review: Array(6).fill(review), stars: Array(6).fill(4) });
    }
  });

  it("reads cells longer than a piece", () => {
    const long = "line\n".repeat(40_000).trim();
    expect(contents(read(`a,b\n"${long}",1\nx,2\n`))).toEqual({ a: [long, "x"], b: [1, 2] });
  });
});

describe("the csv option", () => {
  it.each([
    [CLEAN.replaceAll(",", " "), { delimiter: " " }],
    [`a,b,c\nd,e,f\n${CLEAN}`, { headerRow: 3 }],
    [Uint8Array.from(windows1252(CLEAN), (byte) => (byte === 0xe9 ? 0x8e : byte)), { encoding: "macintosh" }],
  ])("settles %#", (file, csv) => expect(contents(read(file, csv))).toEqual(MENU));

  it.each([{ delimiter: '"' }, { headerRow: 9 }, { encoding: "morse" }])("refuses %j", (csv) => {
    expect(() => read(utf8(CLEAN), csv)).toThrow(Object.keys(csv)[0]);
  });
});

describe("a file that cannot be read rightly", () => {
  it.each([
    ["", /empty/],
    [" \n,,\n", /empty/],
    ["item,price\n", /no rows/],
    [`${CLEAN}tofu,8,5,1\n`, /line 5, which starts "tofu", has 4 cells where the header has 3.*csv\.delimiter/],
    [`${CLEAN}Source: the till\n`, /line 5.*a note/],
    [`${CLEAN}Total,,1234\n`, /line 5.*totals/],
    [CLEAN.replace("café", '"café'), /quote.*line 3/],
    [CLEAN.replace("burger", '"big" burger').replace("fish", '"fish"'), /quote.*line 2/],
    ["price,price\n1,2\n", /more than one column is named "price"/],
    ['[{"price": 1}]', /is JSON/],
    ['// exported\n[\n {"price": 1}]', /is JSON/],
    [utf8("PK\x03\x04\x14\0"), /workbook.*save the sheet as CSV/],
    [Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0xa1), /workbook/],
    [Buffer.concat([utf8(CLEAN + "tea,1,1\n".repeat(999)), windows1252("thé,1,1\n")]), /csv\.encoding/],
  ])("is told why: %#", (file, message) => expect(() => contents(read(file))).toThrow(message));

  it("is not split further than a row may be long", () => {
    expect(() => read(`a,b\n"${"x,y\n".repeat(300_000)}`)).toThrow(/line 2 on is longer/);
    expect(() => read("a,".repeat(2_000_000))).toThrow(/line 1 on is longer/);
  });

  it("has a cell named by its row and its line", () => {
    const table = read('Title\n\nx,note\n1,"two\nlines"\n\n2,\n3,\n4,\ntbd,\n');
    expect(() => table.column(0).numbers()).toThrow('column "x", row 5 (line 10) has "tbd"');
  });
});

it("reads Russian as Excel saves it", () => {
  const text = ["не могу войти в аккаунт", "верните деньги за заказ", "где моя посылка"];
  const file = `text,label\n${text.map((line) => `${line},вход\n`).join("")}`;
  const windows1251 = Uint8Array.from(file, (letter) => letter.charCodeAt(0) - (letter > "z" ? 0x350 : 0));
  expect(contents(read(windows1251))).toEqual({ text, label: ["вход", "вход", "вход"] });
});
