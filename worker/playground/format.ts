import { figure } from "../../shared/phrases.ts";

const PERCENT = new Intl.NumberFormat("en", { style: "percent", minimumFractionDigits: 1 });

export function percent(share: number): string {
  return PERCENT.format(share);
}

/** A few significant digits, with a true minus sign. */
export function brief(value: number, digits = 4): string {
  return figure(value, digits).replace("-", "−");
}

export function fixed(value: number, decimals = 3): string {
  return Number.isFinite(value) ? value.toFixed(decimals) : "∞";
}

export function shortened(text: string, length: number): string {
  const letters = [...text];
  return letters.length > length ? `${letters.slice(0, length - 1).join("")}…` : text;
}
