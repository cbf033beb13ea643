// What has been read from a file's blocks. Fields are read in groups, as large as there is room to keep.
import { COMMA, POINT, WORD } from "../../../shared/kernels/assembly/shapes.ts";
import { opensWord, type Tally } from "../tally.ts";
import { type Block, rowsIn } from "./block.ts";
import { FieldGroups } from "./field-groups.ts";
import { type Coded, codeFields, passBytes, type Scanned, scanFields } from "./passes.ts";

export type ScannedNumbers = Scanned & { numbers: Float64Array };

/** A column is rarely the only one whose levels are wanted, so about this many like it are coded with it. */
const CODED_TOGETHER = 16;

/** How many cells' readings are kept where a table cannot remember them all. */
export const FEW_CELLS = 250_000;
/** A number and a code. */
const BYTES_PER_KEPT_CELL = 12;

/** What scanning takes, beyond the readings of a table that remembers them. */
export function scansBytes(blocks: Block[]): number {
  return passBytes(blocks) + BYTES_PER_KEPT_CELL * Math.min(FEW_CELLS, rowsIn(blocks) * blocks[0].width);
}

interface ScanOptions {
  /** Up to this many numbers are kept, and as many codes. */
  cellsKept: number;
  /** A field's tally may stop once it has met more words than this. */
  mostWords?: number;
  /** Those of the whole file, where they are known already. */
  tallies?: Tally[];
}

export class Scans {
  readonly blocks: Block[];
  private readonly fields: number[];
  private readonly mostWords: number;
  private tallies: Tally[] | undefined;
  private cellsKept: number;
  private scanned: FieldGroups<Scanned> | undefined;
  private coded: FieldGroups<Coded> | undefined;

  constructor(blocks: Block[], { cellsKept, mostWords = Infinity, tallies }: ScanOptions) {
    this.blocks = blocks;
    this.fields = Array.from({ length: blocks[0].width }, (_, field) => field);
    this.cellsKept = cellsKept;
    this.mostWords = mostWords;
    this.tallies = tallies;
  }

  tally(field: number): Tally {
    this.tallies ??= this.tallyAll();
    return this.tallies[field];
  }

  numbers(field: number): ScannedNumbers | undefined {
    const scanned = this.mayBeNumbers(field) ? this.numberGroups().get(field) : undefined;
    return scanned as ScannedNumbers | undefined;
  }

  codes(field: number): Coded | undefined {
    const together = Math.max(CODED_TOGETHER, Math.ceil(this.fields.length / CODED_TOGETHER));
    this.coded ??= new FieldGroups(this.alikeFields(), together, this.fieldsKept, (group) =>
      codeFields(this.blocks, group),
    );
    this.scanned?.drop(field);
    return this.coded.get(field);
  }

  /** Lets go of what was read, and keeps only a few cells from here on. */
  keepFew(): void {
    this.cellsKept = FEW_CELLS;
    this.scanned = undefined;
    this.coded = undefined;
  }

  private get fieldsKept(): number {
    return Math.floor(this.cellsKept / rowsIn(this.blocks));
  }

  private numberGroups(): FieldGroups<Scanned> {
    this.scanned ??= new FieldGroups([this.fields], this.fields.length, this.fieldsKept, (group) =>
      scanFields(this.blocks, group, (field) => this.mayBeNumbers(field), -1),
    );
    return this.scanned;
  }

  /** The same pass reads the numbers of the first group. */
  private tallyAll(): Tally[] {
    const keeps = (field: number): boolean => field < this.fieldsKept && this.mayBeNumbers(field);
    const scans = scanFields(this.blocks, this.fields, keeps, this.mostWords);
    this.numberGroups().keep(this.fields.slice(0, this.fieldsKept), scans);
    return scans.map(({ shapes, others }) => others.map((cells, shape) => cells + shapes[shape]));
  }

  private mayBeNumbers(field: number): boolean {
    const { text, starts } = this.blocks[0];
    return !opensWord(text, starts[field]);
  }

  /** The fields with words, those with fractions, and the rest. */
  private alikeFields(): number[][] {
    const kinds: number[][] = [[], [], []];
    for (const field of this.fields) {
      const tally = this.tally(field);
      kinds[tally[WORD] > 0 ? 0 : tally[POINT] + tally[COMMA] > 0 ? 1 : 2].push(field);
    }
    return kinds;
  }
}
