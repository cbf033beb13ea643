// Bytes to text, a piece at a time. chardet names the encoding, and TextDecoder decodes it.
import { analyse } from "chardet";
import { quote } from "../../../shared/phrases.ts";
import { invalid, type Refusal } from "../../../shared/refusal.ts";

/** The encodings that need no option. Text that fits two of them is far likelier to be in the earlier. */
const ENCODINGS = ["UTF-16LE", "UTF-16BE", "UTF-8", "windows-1252", "ISO-8859-1"];
/** chardet takes 0.2 ms for each KB, so it is shown only this much on either side of the first byte that matters. */
const SAMPLE_REACH = 2048;
const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

/** The encoding of some bytes, or none where they are plain ASCII and would read alike in any. */
export function encodingOf(bytes: Uint8Array, path: string): string | undefined {
  let first = 0;
  while (first < bytes.length && bytes[first] > 0 && bytes[first] < 0x80) first++;
  if (first === bytes.length) return undefined;
  const fitting = analyse(bytes.subarray(Math.max(0, first - SAMPLE_REACH), first + SAMPLE_REACH));
  const encoding = ENCODINGS.find((known) => fitting.some(({ name }) => name === known));
  if (!encoding) throw unreadable(path, "is not UTF-8, and its encoding is unclear");
  return encoding;
}

/** Text, or bytes that stand for it, which can be cut between lines. */
export interface Characters {
  length: number;
  /** The position after the first line end from `from` on, if there is one. */
  lineEnd(from: number): number | undefined;
  text(start: number, end: number): string;
}

export function charactersOfText(text: string): Characters {
  return {
    length: text.length,
    lineEnd: (from) => lineEnd(from, text.length, 1, (at) => text.charCodeAt(at)),
    text: (start, end) => text.slice(start, end),
  };
}

export function charactersOfBytes(bytes: Uint8Array, encoding: string, path: string): Characters {
  const decoder = decoderFor(encoding);
  const width = decoder.encoding.startsWith("utf-16") ? 2 : 1;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const littleEndian = decoder.encoding === "utf-16le";
  const unitAt = (at: number): number => (width === 2 ? view.getUint16(at, littleEndian) : bytes[at]);
  // Unless it streams, Node 20 decodes Windows-1252 as Latin-1, and loses € and the curly quotes.
  const stream = decoder.encoding === "windows-1252";
  return {
    length: bytes.length,
    lineEnd: (from) => lineEnd(from - (from % width), bytes.length, width, unitAt),
    text(start, end): string {
      try {
        return decoder.decode(bytes.subarray(start, end), { stream });
      } catch {
        throw unreadable(path, `has bytes that are not ${decoder.encoding.toUpperCase()}`);
      }
    },
  };
}

/** A carriage return ends a line only once it is known that no line feed follows. */
function lineEnd(from: number, length: number, width: number, unitAt: (at: number) => number): number | undefined {
  let afterReturn = false;
  for (let at = from; at + width <= length; at += width) {
    const unit = unitAt(at);
    if (unit === LINE_FEED) return at + width;
    if (afterReturn) return at;
    afterReturn = unit === CARRIAGE_RETURN;
  }
  return undefined;
}

function decoderFor(encoding: string): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
  } catch {
    throw invalid("csv.encoding", `The encoding ${quote(encoding)} is not known. Try "utf-8" or "windows-1252".`);
  }
}

function unreadable(path: string, fault: string): Refusal {
  return invalid(
    path,
    `The file in ${path} ${fault}. Save it as CSV UTF-8, or set csv.encoding, as to "windows-1252".`,
  );
}
