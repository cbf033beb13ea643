import { describe, expect, it } from "vitest";
import { writeCsv } from "../../../sdk/tables/write.ts";
import { contents, read, windows1252 } from "./support.ts";

const written = (input, values = [0.5], name = "w") => [...writeCsv(read(input), [{ name, values }])].join("");

describe("writeCsv", () => {
  it.each([
    ["zip,x\n007,1.50\n", "zip,x,w\n007,1.50,0.5\n"],
    ['Title\n\n,a\n0,"x, ""y"""\n', ',a,w\n0,"x, ""y""",0.5\n'],
    ["a;b\r\nx;1,5\r\n", "a;b;w\r\nx;1,5;0,5\r\n"],
    ["a;b\nx;1.5\n", "a;b;w\nx;1.5;0.5\n"],
    ["a\tb\nx\t1\n", "a\tb\tw\nx\t1\t0.5\n"],
    ['a,b\nx,"1,5"\n', 'a,b,w\nx,"1,5","0,5"\n'],
    ["a\n1,5\n", "a;w\n1,5;0,5\n"],
    ["\ufeffa,b\né,1\n", "\ufeffa,b,w\né,1,0.5\n"],
    [windows1252("name,b\ncafé,1\n"), "\ufeffname,b,w\ncafé,1,0.5\n"],
    [[{ a: null, b: true, c: -1.5, d: [1, 2], e: "1,5" }], 'a,b,c,d,e,w\n,true,-1.5,"[1,2]","1,5",0.5\n'],
  ])("gives %j back in its own dialect", (input, expected) => expect(written(input)).toBe(expected));

  it.each(["=1+1", "+cmd", "-2+3", "@SUM(A1)", " =1", "\t=1", "-1\n=2"])("disarms %j wherever it is", (cell) => {
    const text = written({ [cell]: [cell] }, [cell], `${cell}x`);
    expect(text).toBe(`"'${cell}","'${cell}x"\n"'${cell}","'${cell}"\n`);
  });

  it.each([-1, -1e-9, "-1.5", "+2", "-5%", "-$3", "-1 234.5"])("leaves the number %j alone", (cell) => {
    expect(written({ x: [cell] }, [cell])).toBe(`x,w\n${cell},${cell}\n`);
  });

  it("refuses a name that is taken, before any chunk", () => {
    const column = { name: "w", values: [1] };
    expect(() => writeCsv(read("w ,x\n1,2\n"), [column])).toThrow(/"w" is already taken.*"as"/);
    expect(() => writeCsv(read("x\n1\n"), [column, column])).toThrow(/already taken/);
  });

  it("writes a long table in chunks that keep every digit", () => {
    const x = Array.from({ length: 20_000 }, (_, row) => row);
    const w = x.map((row) => 1 / (row + 3));
    const chunks = [...writeCsv(read(`x\n${x.join("\n")}`), [{ name: "w", values: w }])];
    expect(chunks.length).toBeGreaterThan(3);
    expect(contents(read(chunks.join("")))).toEqual({ x, w });
  });
});
