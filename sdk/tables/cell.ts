// One cell on its own. `loadModel` shares this file, so it imports no package.
import { tidy } from "../../shared/table/names.ts";
import { isCode, isMissingMark, loneNumber } from "../../shared/table/spelling.ts";

export type NumberReader = (text: string) => number | undefined;

/** A number with no percent sign, currency or brackets. */
const BARE_NUMBER = /^[-+−]?[\d.,'’\s]+(?:e[-+]?\d+)?$/i;

/** The cell as it came, as text: "" where it is missing, and undefined for a value that is no cell. */
export function rawText(cell: unknown): string | undefined {
  if (typeof cell === "string") return cell;
  if (cell === null || cell === undefined || Number.isNaN(cell)) return "";
  if (typeof cell === "number" || typeof cell === "boolean" || typeof cell === "bigint") return String(cell);
  if (cell instanceof Date) return cell.toJSON() ?? "";
  return undefined;
}

/** Without its padding, which fixed-width exports make of NULs. */
export function cellText(cell: unknown): string | undefined {
  const text = rawText(cell);
  return (text?.includes("\0") ? text.replaceAll("\0", "") : text)?.trim();
}

/** A finite number; NaN where the cell is missing; undefined for anything else. True and false are 1 and 0. */
export function cellNumber(cell: unknown, read: NumberReader = loneNumber): number | undefined {
  if (typeof cell === "number") return Math.abs(cell) === Infinity ? undefined : cell;
  const text = cellText(cell);
  if (text === undefined) return undefined;
  if (text === "" || isMissingMark(text)) return NaN;
  return read(text) ?? truthValue(text);
}

function truthValue(text: string): number | undefined {
  return /^(?:true|false)$/i.test(text) ? Number(text.length === "true".length) : undefined;
}

/**
 * The name of a cell's level; null where it is missing; undefined for a value that is no cell.
 * A bare number that `read` knows is named as JSON writes it, so that `1,5` and 1.5 are one level.
 */
export function cellLevel(cell: unknown, marksAreMissing = false, read?: NumberReader): string | null | undefined {
  const text = cellText(cell);
  if (text === undefined) return undefined;
  if (text === "" || (marksAreMissing && isMissingMark(text))) return null;
  const number = typeof cell === "string" && read && BARE_NUMBER.test(text) && !isCode(text) ? read(text) : undefined;
  return number === undefined ? tidy(text) : nameOfNumber(number, text);
}

/** Zeros at the end stay, since version 1.10 is not 1.1. A lone `.0` goes: programs write whole numbers so. */
function nameOfNumber(number: number, text: string): string {
  const decimals = /[.,](\d{1,19}0)$/.exec(text)?.[1].length;
  const padded = decimals === undefined ? "" : number.toFixed(decimals);
  const digitsOf = (spelling: string): string => spelling.replace(/\D/g, "").replace(/^0+/, "");
  // The digits differ where the mark stood between thousands.
  return padded !== "" && digitsOf(padded) === digitsOf(text) ? padded : String(number);
}
