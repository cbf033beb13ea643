// Base64 for typed arrays. The platform's own goes through strings, and the core has no platform.

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/** Few enough to pass as arguments. */
const CHUNK = 8192;

export function stringOfCodes(codes: Uint8Array | Uint16Array): string {
  const chunks: string[] = [];
  for (let at = 0; at < codes.length; at += CHUNK) {
    chunks.push(Reflect.apply(String.fromCharCode, undefined, codes.subarray(at, at + CHUNK)));
  }
  return chunks.join("");
}

export function toBase64(bytes: Uint8Array): string {
  const codes = new Uint8Array(4 * Math.ceil(bytes.length / 3));
  for (let from = 0, to = 0; from < bytes.length; from += 3) {
    const bits = (bytes[from] << 16) | (bytes[from + 1] << 8) | bytes[from + 2];
    for (let shift = 18; shift >= 0; shift -= 6) codes[to++] = DIGITS.charCodeAt((bits >> shift) & 63);
  }
  return stringOfCodes(codes.fill("=".charCodeAt(0), Math.ceil((4 * bytes.length) / 3)));
}

/** Undefined where the text is not padded base64. */
export function fromBase64(text: string): Uint8Array | undefined {
  if (text.length % 4 !== 0) return undefined;
  const values = new Int8Array(128).fill(-1);
  for (let value = 0; value < DIGITS.length; value++) values[DIGITS.charCodeAt(value)] = value;
  const digits = text.length - (text.endsWith("==") ? 2 : Number(text.endsWith("=")));
  const valueAt = (at: number): number => (at < digits ? (values[text.charCodeAt(at)] ?? -1) : 0);
  const bytes = new Uint8Array((3 * text.length) / 4);
  for (let from = 0, to = 0; from < digits; from += 4, to += 3) {
    const bits = (valueAt(from) << 18) | (valueAt(from + 1) << 12) | (valueAt(from + 2) << 6) | valueAt(from + 3);
    if (bits < 0) return undefined;
    bytes[to] = bits >> 16;
    bytes[to + 1] = bits >> 8;
    bytes[to + 2] = bits;
  }
  return bytes.subarray(0, Math.floor((3 * digits) / 4));
}
