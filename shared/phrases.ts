// Pieces of messages. They are cut short, so that no input can make a message long.

const LONGEST_QUOTE = 60;
const LONGEST_LIST = 8;

export function clipped(text: string): string {
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

export function quote(text: string): string {
  return `"${clipped(text)}"`;
}

/** `a, b and c`, or `a, b and 12 more`. */
export function list(items: readonly string[], conjunction = "and"): string {
  if (items.length > LONGEST_LIST) {
    return `${items.slice(0, LONGEST_LIST).join(", ")} ${conjunction} ${items.length - LONGEST_LIST} more`;
  }
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}` : items.join("");
}

/** A number as a person would write it, without the noise of rounding. */
export function figure(value: number, digits = 10): string {
  return String(Number(value.toPrecision(digits)));
}

/** `1,200`. Written out because the first call of Intl costs more CPU than a small request may take. */
export function count(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function plural(amount: number, noun: string, nouns = `${noun}s`): string {
  return `${count(amount)} ${amount === 1 ? noun : nouns}`;
}
