// Bytes to text, a piece at a time. chardet names the encoding, and TextDecoder decodes it.
import { analyse } from "chardet";
import { quote } from "../../../shared/phrases.ts";
import { invalid, type Refusal } from "../../../shared/refusal.ts";

/** The encodings that need no option, the likeliest first, each with the confidence that it needs from chardet. */
const ENCODINGS = Object.entries({
  "UTF-16LE": 40,
  "UTF-16BE": 40,
  "UTF-8": 1,
  Shift_JIS: 50,
  GB18030: 50,
  "EUC-KR": 50,
  Big5: 50,
  "windows-1251": 20,
  "windows-1256": 20,
  "windows-1252": 1,
  "ISO-8859-1": 1,
});
/** chardet takes 0.2 ms for each KB, so it is shown only this much on either side of the first byte that matters. */
const SAMPLE_REACH = 2048;
const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

/** The encoding of some bytes, or none where they are plain ASCII and would read alike in any. */
export function encodingOf(bytes: Uint8Array, path: string): string | undefined {
  const first = asciiLength(bytes);
  if (first === bytes.length) return undefined;
  const fitting = analyse(bytes.subarray(Math.max(0, first - SAMPLE_REACH), first + SAMPLE_REACH));
  const match = ENCODINGS.find(([known, least]) =>
    fitting.some((fit) => fit.name === known && fit.confidence >= least),
  );
  if (!match) throw unreadable(path, "is not UTF-8, and its encoding is unclear");
  return match[0];
}

/** How many bytes at the start lie in 1 to 127. Four are tested at once: 0 less 1 has its top bit set too. */
function asciiLength(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const { length } = bytes;
  let at = 0;
  for (; at + 4 <= length; at += 4) {
    const four = view.getInt32(at, true);
    if (((four - 0x01010101) | four) & 0x80808080) break;
  }
  while (at < length && bytes[at] > 0 && bytes[at] < 0x80) at++;
  return at;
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

/** The position after one of the last line ends, or 0 if there is none. */
export function lateLineEnd({ length, lineEnd }: Characters): number {
  for (let back = 1; back < 2 * length; back *= 2) {
    const end = lineEnd(Math.max(0, length - back));
    if (end !== undefined) return end;
  }
  return 0;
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
