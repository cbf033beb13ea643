import { SampleFile } from "../samples/sample-file.ts";
import { type Call, fileOf, formEntries } from "./call.ts";
import { jsonLiteral } from "./literal.ts";

function shellWord(text: string): string {
  return /^[\w./:=@-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

function formPart(key: string, value: unknown): string {
  if (value instanceof File) {
    // Unquoted, curl gives "," and ";" in a file's name a meaning of their own.
    const path = /^\w[\w.-]*$/.test(value.name) ? value.name : `"./${value.name.replace(/["\\]/g, "\\$&")}"`;
    return `-F ${shellWord(`${key}=@${path}`)}`;
  }
  const part = `${key}=${typeof value === "string" ? value : jsonLiteral(value, "  ")}`;
  // -F would also interpret "@", "<", ";" and quotes in a value.
  return `${/^[\w.]+=[\w.-]+$/.test(part) ? "-F" : "--form-string"} ${shellWord(part)}`;
}

function command(call: Call, origin: string): string {
  const { operation, request, saveAs } = call;
  const url = `curl ${shellWord(`${origin}/v1/${operation}`)}`;
  if (!fileOf([call])) return `${url} -d ${shellWord(jsonLiteral(request))}`;
  const lines = [url, ...formEntries(request).map(([key, value]) => formPart(key, value))];
  if (saveAs) lines.push(`${saveAs.endsWith(".csv") ? "-H 'Accept: text/csv' " : ""}-o ${shellWord(saveAs)}`);
  return lines.join(" \\\n  ");
}

/** The calls as commands for a POSIX shell, run in the folder that holds the visitor's file. */
export function curlCode(calls: readonly Call[], origin: string): string {
  const file = fileOf(calls);
  const download = file instanceof SampleFile ? [`curl -sO ${shellWord(file.url)}`] : [];
  return [...download, ...calls.map((call) => command(call, origin))].join("\n\n");
}
