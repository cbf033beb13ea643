/** A power of two, well above the levels of most columns. */
const RECENT_SLOTS = 1024;

/**
 * Numbers the different cells of a column. A Map has to be given a new string and hash all of it, so a cell is first
 * compared, where it lies, with the last one that looked like it.
 */
export class Dictionary {
  readonly values: string[] = [];
  private readonly codes = new Map<string, number>();
  private readonly recent = new Int32Array(RECENT_SLOTS).fill(-1);

  codeOf(text: string, start: number, end: number): number {
    const length = end - start;
    const slot = length === 0 ? 0 : glance(text, start, end) & (RECENT_SLOTS - 1);
    const guess = this.recent[slot];
    if (guess >= 0 && this.values[guess].length === length && standsAt(this.values[guess], text, start)) return guess;
    const code = this.lookUp(text.slice(start, end));
    this.recent[slot] = code;
    return code;
  }

  private lookUp(value: string): number {
    const known = this.codes.get(value);
    if (known !== undefined) return known;
    this.codes.set(value, this.values.length);
    return this.values.push(value) - 1;
  }
}

/** A hash of the length and three characters. */
function glance(text: string, start: number, end: number): number {
  const middle = text.charCodeAt((start + end - 1) >> 1);
  return (end - start) * 131 + text.charCodeAt(start) * 37 + middle * 11 + text.charCodeAt(end - 1);
}

function standsAt(value: string, text: string, start: number): boolean {
  for (let at = 0; at < value.length; at++) if (value.charCodeAt(at) !== text.charCodeAt(start + at)) return false;
  return true;
}
