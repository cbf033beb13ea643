import { SampleFile } from "../samples/sample-file.ts";
import { type Call, fileOf } from "./call.ts";
import { scriptLiteral, Verbatim } from "./literal.ts";

/** The request with its file, and a model that an earlier call trained, named by their variables. */
function withVariables(request: object, calls: readonly Call[]): object {
  const entries = Object.entries(request).map(([key, value]) => {
    if (value instanceof File) return [key, new Verbatim("data")];
    if (key !== "train") return [key, value];
    const trainer = calls.find((call) => call.request === value);
    return trainer ? ["model", new Verbatim(`${trainer.name}.model`)] : [key, withVariables(value, calls)];
  });
  return Object.fromEntries(entries);
}

function readFile(file: File): string {
  return file instanceof SampleFile
    ? `const response = await fetch(${JSON.stringify(file.url)});\nconst data = await response.blob();`
    : `const data = await openAsBlob(${JSON.stringify(file.name)});`;
}

function moduleCode(calls: readonly Call[], imports: string, setUp: string, receiver: string): string {
  const file = fileOf(calls);
  const fromDisk = file && !(file instanceof SampleFile);
  const statements = calls.map(({ operation, request, name, print }) => {
    const argument = scriptLiteral(withVariables(request, calls));
    const printed = print.map((part) => `${name}.${part}`).join(", ");
    return `const ${name} = await ${receiver}${operation}(${argument});\nconsole.log(${printed});`;
  });
  const paragraphs = [
    [fromDisk && 'import { openAsBlob } from "node:fs";', imports],
    [setUp, file && readFile(file)],
    ...statements.map((statement) => [statement]),
  ];
  return paragraphs
    .map((lines) => lines.filter(Boolean).join("\n"))
    .filter(Boolean)
    .join("\n\n");
}

/** The calls as an ES module that uses the client. */
export function clientCode(calls: readonly Call[], origin: string): string {
  const setUp = `const maxent = new Maxent({ baseUrl: ${JSON.stringify(origin)} });`;
  return moduleCode(calls, 'import { Maxent } from "maxent-edge";', setUp, "maxent.");
}

/** The calls as an ES module that needs no server. */
export function localCode(calls: readonly Call[]): string {
  const operations = [...new Set(calls.map((call) => call.operation))].sort();
  return moduleCode(calls, `import { ${operations.join(", ")} } from "maxent-edge/local";`, "", "");
}
