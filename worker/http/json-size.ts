// What JSON.parse would allocate, found without parsing. Two bytes of text, "{}", can cost thirty times that.

/** Bytes in V8, the parser's own working lists included. bench/memory.ts tries the worst text for each. */
const COST = {
  value: 24,
  container: 64,
  /** A string of up to 10 characters is stored once however often it comes, and then costs no more than a value. */
  string: 16,
  /** A key in an order not seen before makes a new hidden class, or an entry in a dictionary. */
  newKey: 200,
};

const MOST_SHAPES = 4096;
/** An object with more keys than this is a dictionary, and shares nothing with its like. */
const MOST_SHARED_KEYS = 127;
const FNV_PRIME = 16_777_619;
/** Unknown to callers, so that they cannot pass off new keys as known ones. */
let salt: number | undefined;

const QUOTE = 34;
const COMMA = 44;
const ZERO = 48;
const NINE = 57;
const COLON = 58;
const OPEN_ARRAY = 91;
const BACKSLASH = 92;
const CLOSE_ARRAY = 93;
const OPEN_OBJECT = 123;
const CLOSE_OBJECT = 125;

export interface JsonSize {
  /** Beside the characters of its strings. */
  bytes: number;
  /** Characters in strings other than keys. */
  characters: number;
  nesting: number;
}

/** It stops at the first level deeper than `deepest`. The text need not be valid. */
export function sizeOfJson(text: string, deepest: number): JsonSize {
  salt ??= crypto.getRandomValues(new Int32Array(1))[0];
  const size = { bytes: 0, characters: 0, nesting: 0 };
  const shapes = new Set<number>();
  const outer: number[] = [];
  /** A hash of the open object's keys so far, and their number. */
  let [shape, keys] = [salt, 0];
  let [start, end] = [0, 0];
  for (let i = 0; i < text.length && size.nesting <= deepest; i++) {
    const code = text.charCodeAt(i);
    if (code >= COMMA && code <= NINE) i = passNumbers(text, i, size);
    else if (code === QUOTE) {
      start = i + 1;
      i = end = endOfString(text, start);
      size.bytes += COST.string;
      size.characters += end - start;
    } else if (code === COLON) {
      shape = hash(shape, text, start, end);
      keys++;
      const first = text.charCodeAt(start);
      const isIndex = (first >= ZERO && first <= NINE) || first === BACKSLASH;
      if (isIndex || keys > MOST_SHARED_KEYS) size.bytes += COST.newKey;
      else {
        size.bytes -= COST.string;
        size.characters -= end - start;
      }
      start = end;
    } else if (code === OPEN_ARRAY || code === OPEN_OBJECT) {
      size.bytes += COST.container;
      size.nesting = Math.max(size.nesting, outer.push(shape, keys) / 2);
      shape = salt;
      keys = 0;
    } else if (code === CLOSE_ARRAY || code === CLOSE_OBJECT) {
      if (keys > 0 && !shapes.has(shape)) {
        size.bytes += COST.newKey * Math.min(keys, MOST_SHARED_KEYS);
        if (shapes.size < MOST_SHAPES) shapes.add(shape);
      }
      keys = outer.pop() ?? 0;
      shape = outer.pop() ?? salt;
    }
  }
  return size;
}

/** Counts the values in a run of digits, signs, points and commas, with no branch for each. Returns its last place. */
function passNumbers(text: string, start: number, size: JsonSize): number {
  let commas = 0;
  let at = start;
  for (const end = text.length; at < end; at++) {
    const aboveComma = text.charCodeAt(at) - COMMA;
    if (aboveComma >>> 0 > NINE - COMMA) break;
    commas += (aboveComma - 1) >>> 31;
  }
  size.bytes += COST.value * commas;
  return at - 1;
}

/** The position of the closing quote, or the end of the text. */
function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start); end >= 0; end = text.indexOf('"', end + 1)) {
    let before = end - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((end - before) % 2 === 1) return end;
  }
  return text.length;
}

function hash(seed: number, text: string, start: number, end: number): number {
  let sum = Math.imul(seed ^ (seed >>> 15), FNV_PRIME);
  for (let i = start; i < end; i++) sum = Math.imul(sum ^ text.charCodeAt(i), FNV_PRIME);
  return sum;
}
