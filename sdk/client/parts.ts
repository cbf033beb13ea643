/** A file or a stream in parts of `size` bytes. The last is shorter, and may be empty. */
export async function* inParts(
  source: Blob | ReadableStream<Uint8Array>,
  size: number,
  signal?: AbortSignal,
): AsyncGenerator<Blob> {
  if (!(Number.isInteger(size) && size > 0)) throw new RangeError("The size of a part is a whole number of bytes.");
  if (source instanceof Blob) {
    for (let start = 0; start <= source.size; start += size) yield source.slice(start, start + size);
    return;
  }
  // Through a pipe, the signal also ends a read that is waiting.
  const reader = (signal ? source.pipeThrough(new TransformStream<Uint8Array>(), { signal }) : source).getReader();
  const part = new Uint8Array(size);
  let filled = 0;
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      let chunk = next.value;
      if (typeof chunk === "string")
        throw new TypeError("Send a stream of bytes: pipe text through TextEncoderStream.");
      while (filled + chunk.length >= size) {
        part.set(chunk.subarray(0, size - filled), filled);
        chunk = chunk.subarray(size - filled);
        filled = 0;
        yield new Blob([part]);
      }
      part.set(chunk, filled);
      filled += chunk.length;
    }
    yield new Blob([part.subarray(0, filled)]);
  } finally {
    await reader.cancel();
  }
}
