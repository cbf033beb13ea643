import { figure } from "../phrases.ts";
import { invalid, type Warning } from "../refusal.ts";

/** How far published shares and totals may be off from having been rounded. The excess keeps 0.98 itself inside. */
export const ROUNDING_ALLOWANCE = 0.02 + 1e-12;

/** A miss this small comes from binary fractions, not from the user, and earns no warning. */
export const ARITHMETIC_NOISE = 1e-9;

/** Checks that numbers which must sum to 1 (or to another of `wholes`) nearly do. The caller divides by `sum`. */
export function checkWhole(sum: number, what: string, path: string, { wholes = [1], advice = "" } = {}): Warning[] {
  const whole = wholes.find((candidate) => Math.abs(sum / candidate - 1) <= ROUNDING_ALLOWANCE);
  if (whole === undefined) {
    throw invalid(
      path,
      `The sum of ${what} is ${figure(sum)}, and must be ${wholes.join(" or ")}, give or take 2%.${advice}`,
    );
  }
  if (Math.abs(sum / whole - 1) <= ARITHMETIC_NOISE) return [];
  return [{ code: "rescaled", message: `The sum of ${what} is ${figure(sum)}, and was rescaled to ${whole}.` }];
}

export type Base = "e" | number;

/** What a figure in nats is divided by, to be in the unit of `base`. */
export function natsPerUnit(base: Base | undefined): number {
  return typeof base === "number" ? Math.log(base) : 1;
}
