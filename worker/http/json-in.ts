import type { ServerLimits } from "../../sdk/contracts/limits.ts";
import { invalid, Refusal } from "../../shared/refusal.ts";
import type { Host } from "../../shared/work/host.ts";
import type { Task } from "../../shared/work/task.ts";
import { sizeOfJson } from "./json-size.ts";

type ServerHost = Host & { limits: ServerLimits };

/** Decoding, sizing and parsing together. */
const WORK_PER_CHARACTER = 10;
const LONGEST_COMPLAINT = 200;
/** One such character, or its escape, makes V8 keep a whole string at two bytes a character. */
const WIDE = /[^\0-\xff]|\\u(?!00)/;

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: false });

function subject(path: string): string {
  return path ? `The part "${path}"` : "The request's body";
}

/** The text, and the bytes that stay claimed for it. */
export function* decodeText(bytes: Uint8Array, path: string, host: ServerHost): Task<{ text: string; held: number }> {
  const held = 2 * bytes.length;
  yield* host.claim(held, "the request's text");
  try {
    return { text: utf8.decode(bytes), held };
  } catch {
    throw invalid(path, `${subject(path)} is not UTF-8. Save it as UTF-8, or send a CSV file with curl's -F.`);
  }
}

/** Parses JSON once it is known to fit. What it takes stays claimed. */
export function* parseJson(text: string, path: string, host: ServerHost): Task<unknown> {
  const { nesting } = host.limits;
  const size = sizeOfJson(text, nesting);
  if (size.nesting > nesting) {
    const message = `${subject(path)} nests arrays and objects more than ${nesting} deep, which is the limit "nesting".`;
    throw new Refusal("too_large", `${message} No request needs that many levels: send a flat table.`);
  }
  const bytes = size.bytes + size.characters * (WIDE.test(text) ? 2 : 1);
  yield* host.claim(bytes, "parsed JSON; a table takes far less as CSV");
  const value = parse(text, path);
  yield* host.spend(WORK_PER_CHARACTER * text.length);
  return value;
}

function parse(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const complaint = (error as SyntaxError).message.slice(0, LONGEST_COMPLAINT);
    const advice = path ? "" : ' A CSV file goes in a key of the request, as in "curl -F data=@table.csv".';
    throw invalid(path, `${subject(path)} is not valid JSON: ${complaint}.${advice}`);
  }
}
