export function threeDigits(value: number): string {
  return Number(value.toPrecision(3)).toLocaleString("en-US", { maximumSignificantDigits: 3 });
}

export function duration(milliseconds: number): string {
  if (milliseconds < 0.1) return `${threeDigits(milliseconds * 1000)} µs`;
  return milliseconds < 1000 ? `${threeDigits(milliseconds)} ms` : `${threeDigits(milliseconds / 1000)} s`;
}

/** Our time, and how many times as fast as the peer that is. A loss stands out in bold. */
export function against(ours: number, peer: number | undefined): string {
  if (peer === undefined) return duration(ours);
  const ratio = peer / ours;
  const cell = `${duration(ours)} (${ratio < 10 ? ratio.toFixed(1) : Math.round(ratio)}×)`;
  return ratio < 1 ? `**${cell}**` : cell;
}

/** Starts a Markdown table, and returns the function that prints a row. An empty table prints nothing. */
export function table(title: string, header: readonly string[]): (...cells: string[]) => void {
  const line = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  let started = false;
  return (...cells) => {
    if (!started) console.log(`\n### ${title}\n\n${line(header)}\n${line(header.map(() => "---"))}`);
    started = true;
    console.log(line(cells));
  };
}
