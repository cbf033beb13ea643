import { describe, expect, it } from "vitest";
import { openDataset } from "../../../sdk/tables/dataset.ts";
import { writeCsv } from "../../../sdk/tables/write.ts";
import { Host } from "../../../shared/work/host.ts";
import { NO_LIMITS } from "../../../shared/work/limits.ts";
import { ResumableHost } from "../../../shared/work/resumable-host.ts";
import { ready, runNow } from "../../../shared/work/task.ts";
import { runInterrupted } from "../../support/interrupted.ts";
import { contents, inStretches, outcome, partsOf, read, utf8, utf16, windows1252 } from "./support.ts";

const repeat = (rows, line) => Array.from({ length: rows }, (_, row) => line(row)).join("");
const inParts = (bytes) => partsOf(runNow(inStretches(bytes, 500, new Host())));

describe("a file read in stretches", () => {
  const text = `Notes\r\n\r\ntext;x\r\n${repeat(400, (row) => `"é😀 ${row}\r\n""two"";";${row},5\r\n`)}`;

  it.each([utf8(text), utf16(`\ufeff${text}`)])("stops and goes on anywhere, and gives the one table", (bytes) => {
    const { result, stops } = runInterrupted((host) => inStretches(bytes, 999, host), {
      finish: ({ stored }, host) => ready(partsOf(openDataset(structuredClone(stored), host))),
    });
    expect(stops).toBeGreaterThan(10);
    expect(contents(...result)).toEqual(contents(read(text)));
    const chunks = result.flatMap((part, index) => [...writeCsv(part, [], { header: index === 0 })]);
    expect(chunks.join("")).toBe([...writeCsv(read(bytes), [])].join(""));
  });

  it("judges each column by the whole file", () => {
    const file = `code;amount;late;;\n${repeat(500, () => "12;1.234;;;\n")}007;2,5;4;note;\n`;
    const parts = inParts(utf8(file));
    expect(parts.length).toBeGreaterThan(5);
    const first = Object.entries(contents(parts[0])).map(([name, values]) => [name, values[0]]);
    expect(Object.fromEntries(first)).toEqual({ code: "12", amount: 1234, late: null, "column 4": null });
    expect(parts[0].column(2).numeric).toBe(true);
  });

  it("finds the encoding in a late part", () => {
    const parts = inParts(windows1252(`name,x\n${repeat(500, () => "the tea,1\n")}the café,2\n`));
    expect(contents(...parts).name.at(-1)).toBe("the café");
  });

  it.each(["tbd,a\n", "1,a,b\n", '1,"a\n'])("refuses %j in the words of a request", (fault) => {
    const bytes = utf8(`x,y\n${repeat(600, (row) => `${row},a\n`)}\n${fault}2,b\n`);
    const message = outcome(() => contents(read(bytes)));
    expect(message).toContain("line 603");
    expect(outcome(() => contents(...inParts(bytes)))).toBe(message);
  });

  it("refuses an empty file", () => expect(() => inParts(new Uint8Array())).toThrow(/empty/));

  it("holds one stretch at a time", () => {
    const store = { put: () => ready(undefined), get: () => ready(undefined) };
    const host = new ResumableHost({ store, shouldStop: () => false, limits: { ...NO_LIMITS, memory: 100_000 } });
    expect(runNow(inStretches(utf8(`x,y\n${"1,a\n".repeat(100_000)}`), 10_000, host)).rows).toBe(100_000);
    expect(host.memory).toBe(0);
  });
});
