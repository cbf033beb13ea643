// Plain data as an R2 object: the length of a JSON header, the header, then the bytes behind its typed arrays.
// Those bytes are streamed from where they lie and into where they will lie, so a large array is never held twice.
import { stringify, unflatten } from "devalue";
import { isRecord } from "../../sdk/contracts/parts.ts";

const ARRAYS = {
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
};

type ArrayName = keyof typeof ARRAYS;
type TypedArray = InstanceType<(typeof ARRAYS)[ArrayName]>;
type View = [type: ArrayName, span: number, byteOffset: number, length: number];

/** The bytes of one buffer that its views cover. Views that overlap still do when they are read back. */
type Span = [start: number, end: number];

const ALIGNMENT = Float64Array.BYTES_PER_ELEMENT;

/** A stream copies what it is handed, so it is handed this much at a time. */
const SLICE_BYTES = 2 ** 20;

const LONG_TEXT = 2 ** 13;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true, fatal: false });

/** The value must not change until this has ended. */
export async function writeData(bucket: R2Bucket, key: string, value: unknown): Promise<void> {
  const pieces = encode(value);
  const { readable, writable } = new FixedLengthStream(pieces.reduce((sum, piece) => sum + piece.length, 0));
  await Promise.all([bucket.put(key, readable), pour(pieces, writable.getWriter())]);
}

export async function readData(object: R2ObjectBody): Promise<unknown> {
  const reader = object.body.getReader({ mode: "byob" });
  const [headerLength] = new Uint32Array(await take(reader, Uint32Array.BYTES_PER_ELEMENT));
  const header = await take(reader, headerLength);
  const [spans, lists, flattened]: [Span[], string[][], unknown[]] = JSON.parse(decoder.decode(header));
  // Freed now, and not when the collector comes to it.
  header.transfer(0);
  const buffers: ArrayBuffer[] = [];
  for (const [start, end] of spans) buffers.push(await take(reader, end - start));
  await reader.cancel();
  return unflatten(flattened, {
    View: ([type, span, byteOffset, length]: View) =>
      new ARRAYS[type](buffers[span], byteOffset - spans[span][0], length),
    Text: (bytes: Uint8Array) => decoder.decode(bytes),
    Strings: (position: number) => lists[position - 1],
    Entries: Object.fromEntries,
  });
}

/** The object's bytes in pieces, which are views of the value's own arrays. */
export function encode(value: unknown): Uint8Array[] {
  const places = new Map<ArrayBufferLike, number>();
  const spans: Span[] = [];
  const place = ({ buffer, byteOffset, byteLength, length, constructor: type }: TypedArray): View => {
    const index = places.get(buffer) ?? spans.length;
    const [start, end] = spans[index] ?? [Infinity, 0];
    places.set(buffer, index);
    spans[index] = [Math.min(start, byteOffset - (byteOffset % ALIGNMENT)), Math.max(end, byteOffset + byteLength)];
    return [type.name as ArrayName, index, byteOffset, length];
  };
  const lists: string[][] = [];
  const flattened = stringify(value, {
    View: (item) => ArrayBuffer.isView(item) && place(item as TypedArray),
    // A long string, such as a part of a CSV, is spared JSON's escapes. UTF-8 cannot hold a lone surrogate.
    Text: (item) => typeof item === "string" && item.length >= LONG_TEXT && item.isWellFormed() && encoder.encode(item),
    // Plain JSON is several times faster for a column of texts.
    Strings: (item) => isStrings(item) && lists.push(item),
    // devalue refuses the key `__proto__`, which is an ordinary name for a column or a level.
    Entries: (item) => isRecord(item) && Object.hasOwn(item, "__proto__") && Object.entries(item),
  });
  const header = encoder.encode(`[${JSON.stringify(spans)},${JSON.stringify(lists)},${flattened}]`);
  return [
    new Uint8Array(Uint32Array.of(header.length).buffer),
    header,
    ...Array.from(places, ([buffer, index]) => new Uint8Array(buffer).subarray(...spans[index])),
  ];
}

function isStrings(item: unknown): item is string[] {
  // Unlike `every`, `findIndex` sees holes.
  return Array.isArray(item) && item.findIndex((cell) => typeof cell !== "string") < 0;
}

async function pour(pieces: Uint8Array[], writer: WritableStreamDefaultWriter): Promise<void> {
  for (const piece of pieces) {
    for (let at = 0; at < piece.length; at += SLICE_BYTES) await writer.write(piece.subarray(at, at + SLICE_BYTES));
  }
  await writer.close();
}

async function take(reader: ReadableStreamBYOBReader, length: number): Promise<ArrayBuffer> {
  if (length === 0) return new ArrayBuffer(0);
  const { value } = await reader.readAtLeast(length, new Uint8Array(length));
  if (value?.length !== length) throw new Error("A stored object ended early.");
  return value.buffer;
}
