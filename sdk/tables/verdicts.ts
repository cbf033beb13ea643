// Which columns hold numbers, and under which decimal mark.

import { CODE, COMMA, POINT, UNCLEAR_COMMA, UNCLEAR_POINT, WHOLE, WORD } from "../../shared/kernels/assembly/shapes.ts";
import type { DecimalMark } from "../../shared/table/spelling.ts";
import type { Tally } from "./tally.ts";

export interface Verdict {
  numeric: boolean;
  /** Absent where nothing settles it. Only cells that spell just one number can then be read. */
  decimal?: DecimalMark;
}

/** What is known of a table's way of writing before its cells are looked at. */
export interface Convention {
  delimiter?: string;
  decimal?: DecimalMark;
}

/** Up to this share of words, they are slips in a column of numbers. With more, the numbers are names too. */
const STRAY_SHARE = 0.1;
/** In a short column, one word is still a slip beside this many numbers. */
const NUMBERS_BESIDE_ONE_STRAY = 4;

/** With more words than this, a column of so many rows is not numeric, and counting may stop. */
export function mostStrays(rows: number): number {
  return Math.max(1, rows * STRAY_SHARE);
}

export class Verdicts {
  private readonly tallies: Tally[] = [];
  private marksInUse: Set<DecimalMark | undefined> | undefined;
  private readonly columns: number;
  private readonly count: (column: number) => Tally;
  private readonly convention: Convention;

  constructor(columns: number, count: (column: number) => Tally, convention: Convention) {
    this.columns = columns;
    this.count = count;
    this.convention = convention;
  }

  of(column: number): Verdict {
    const tally = this.tally(column);
    if (!this.mostlyNumbers(tally)) return { numeric: false, decimal: this.convention.decimal };
    return { numeric: tally[CODE] === 0, decimal: this.convention.decimal ?? ownMark(tally) ?? this.likelyMark(tally) };
  }

  /** The mark for numbers that are written beside the table's own. */
  fileMark(): DecimalMark {
    const { decimal, delimiter } = this.convention;
    return decimal ?? this.sharedMark() ?? (delimiter === ";" ? "," : ".");
  }

  private tally(column: number): Tally {
    this.tallies[column] ??= this.count(column);
    return this.tallies[column];
  }

  private mostlyNumbers(tally: Tally): boolean {
    const { decimal } = this.convention;
    const otherMark = decimal ? tally[decimal === "." ? COMMA : POINT] : 0;
    const words = tally[WORD] + otherMark;
    const numbers =
      tally[WHOLE] +
      tally[POINT] +
      tally[COMMA] +
      tally[UNCLEAR_POINT] +
      tally[UNCLEAR_COMMA] +
      tally[CODE] -
      otherMark;
    if (words === 1) return numbers >= NUMBERS_BESIDE_ONE_STRAY;
    return numbers > 0 && words <= (numbers + words) * STRAY_SHARE;
  }

  /** For a column whose own cells do not show the mark: the other columns speak, and then the delimiter. */
  private likelyMark(tally: Tally): DecimalMark | undefined {
    if (tally[UNCLEAR_POINT] + tally[UNCLEAR_COMMA] === 0) return ".";
    const { delimiter } = this.convention;
    const shared = this.sharedMark();
    // Between commas, "1,2" is as likely a list as a number: enough for doubt, and too little to overrule the point.
    if (delimiter === ",") return shared === "," ? undefined : ".";
    return shared ?? (delimiter === ";" || tally[UNCLEAR_COMMA] > 0 ? undefined : ".");
  }

  /** The mark of all the columns that show one, if they agree. */
  private sharedMark(): DecimalMark | undefined {
    this.marksInUse ??= new Set(
      Array.from({ length: this.columns }, (_, column) => this.tally(column))
        .filter((tally) => this.mostlyNumbers(tally))
        .map(ownMark),
    );
    const hasPoint = this.marksInUse.has(".");
    if (hasPoint === this.marksInUse.has(",")) return undefined;
    return hasPoint ? "." : ",";
  }
}

function ownMark(tally: Tally): DecimalMark | undefined {
  if (tally[POINT] + tally[COMMA] === 0) return undefined;
  return tally[POINT] >= tally[COMMA] ? "." : ",";
}
