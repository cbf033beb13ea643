// The text section of a model, as views of its bytes. docs/text.md has the layout as a table.
import type { Dictionary } from "./dictionary.ts";

/** What the header holds, as 32-bit numbers in this order. */
export type Header = [terms: number, buckets: number, entries: number, valueBytes: number, unseenSize: number];

export const HEADER_LENGTH = 5;

/** A term adds `MAGNITUDES[scales[term]] * values[entry]` to the score of `vectors[entry]`, for each of its entries. */
export interface Section extends Dictionary {
  /** Where each term's entries begin, and then where they all end. */
  starts: Uint32Array;
  scales: Uint8Array;
  vectors: Uint8Array | Uint16Array;
  values: Int8Array | Int16Array;
}

function vectorBytes(vectorCount: number): number {
  return vectorCount > 256 ? 2 : 1;
}

export function headerOf(bytes: Uint8Array): Header {
  return [...new Uint32Array(bytes.buffer, bytes.byteOffset, HEADER_LENGTH)] as Header;
}

export function sectionBytes([terms, buckets, entries, valueBytes]: Header, vectorCount: number): number {
  const values = entries * valueBytes;
  return 4 * (HEADER_LENGTH + buckets + 2) + 10 * terms + values + (values % 2) + entries * vectorBytes(vectorCount);
}

export function sectionOf(bytes: Uint8Array, vectorCount: number): Section {
  const [terms, buckets, entries, valueBytes, unseenSize] = headerOf(bytes);
  let offset = bytes.byteOffset + 4 * HEADER_LENGTH;
  function next<View extends ArrayBufferView>(
    Type: new (buffer: ArrayBuffer, offset: number, length: number) => View,
    length: number,
  ): View {
    const view = new Type(bytes.buffer as ArrayBuffer, offset, length);
    offset += view.byteLength;
    return view;
  }
  const keys = next(Int32Array, terms);
  const bucketStarts = next(Uint32Array, buckets + 1);
  const starts = next(Uint32Array, terms + 1);
  const sizes = next(Uint8Array, terms);
  const scales = next(Uint8Array, terms);
  const values = valueBytes === 2 ? next(Int16Array, entries) : next(Int8Array, entries);
  offset += offset % 2;
  const vectors = vectorBytes(vectorCount) === 2 ? next(Uint16Array, entries) : next(Uint8Array, entries);
  return { keys, buckets: bucketStarts, sizes, unseenSize, starts, scales, vectors, values };
}
