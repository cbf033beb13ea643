import { figure } from "../../shared/phrases.ts";

const PERCENT = new Intl.NumberFormat("en", { style: "percent", minimumFractionDigits: 1 });

export function percent(share: number): string {
  return PERCENT.format(share);
}

/** A few significant digits, with a true minus sign. */
export function brief(value: number, digits = 4): string {
  return figure(value, digits).replaceAll("-", "−");
}

export function fixed(value: number, decimals = 3): string {
  return Number.isFinite(value) ? value.toFixed(decimals) : "∞";
}

/** The pixels that a letter takes in a chart, about. */
export const LETTER_WIDTH = 6.8;

/** Text cut to fit a width in a chart. */
export function shortened(text: string, width: number): string {
  const room = Math.max(2, Math.round(width / LETTER_WIDTH));
  const letters = [...text];
  return letters.length > room ? `${letters.slice(0, room - 1).join("")}…` : text;
}
