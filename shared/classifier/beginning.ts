/** A copy of a text's first characters. It is made letter by letter, since a slice would keep its source in memory. */
export function beginningOf(text: string, length: number): string {
  return text.split("", length).join("");
}
