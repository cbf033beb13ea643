// Which part of the Hessian the preconditioner holds. The features of its "head" get a full matrix, and the others
// only their diagonal. The classes are either coupled in one matrix, or have a matrix each.
import { type Design, rowWork } from "./design.ts";
import { BATCH } from "./tiles.ts";

export interface Structure {
  /** The features of the head: the intercept, all of the numbers or none, and the commonest levels. */
  head: Int32Array;
  /** How many of them are the intercept and numbers. */
  dense: number;
  /** For each feature, its place in the head, or -1. */
  places: Int32Array;
  coupled: boolean;
  /** How many terms of the Hessian to sample for each class. */
  samples: number;
  bytes: number;
  /** Of sampling and factoring, in passes over the rows. */
  cost: number;
}

type Outline = Pick<Structure, "dense" | "coupled"> & { size: number };

/** With this many terms for each variable, a step cuts the distance to the optimum by a like factor. */
const SAMPLES_PER_VARIABLE = { coupled: 30, apart: 15 };
/** Among many rows, it is worth this share of a pass to sample more, and so to save passes. */
const SHARE_OF_PASS = 0.3;
/** Some of the levels help far less than all of them would, and get this share of the budget. */
const SHARE_FOR_SOME_LEVELS = 0.25;

/** The richest structure that takes at most `mostBytes`, and whose refresh costs at most `mostPasses`. */
export function structureWithin(design: Design, mostBytes: number, mostPasses: number): Structure {
  const { dense, width, vectors, levelRows } = design;
  const outlines: Outline[] = vectors > 1 ? [{ size: width, dense, coupled: true }] : [];
  for (let levels = width - dense; levels >= 1; levels = Math.floor(0.7 * levels)) {
    outlines.push({ size: dense + levels, dense, coupled: false });
  }
  outlines.push({ size: dense, dense, coupled: false });
  const hasSomeLevels = ({ size }: Outline): boolean => size > dense && size < width;
  const fits = (outline: Outline): boolean =>
    bytesOf(design, outline) <= mostBytes &&
    costOf(design, outline) <= mostPasses * (hasSomeLevels(outline) ? SHARE_FOR_SOME_LEVELS : 1);
  const outline = outlines.find(fits) ?? { size: 1, dense: 1, coupled: false };

  const head = Int32Array.from({ length: outline.size }, (_, place) => place);
  if (hasSomeLevels(outline)) {
    const commonest = Int32Array.from(levelRows.keys()).sort((a, b) => levelRows[b] - levelRows[a] || a - b);
    head.set(
      commonest
        .subarray(0, outline.size - dense)
        .map((level) => dense + level)
        .sort(),
      dense,
    );
  }
  const places = new Int32Array(width).fill(-1);
  for (const [place, feature] of head.entries()) places[feature] = place;
  return {
    head,
    dense: outline.dense,
    places,
    coupled: outline.coupled,
    samples: samplesOf(design, outline),
    bytes: bytesOf(design, outline),
    cost: costOf(design, outline),
  };
}

/** A cell is a pair of classes where they are coupled, and otherwise a class. Each has a matrix of sums. */
export function cellCount({ vectors }: Design, coupled: boolean): number {
  return coupled ? triangle(vectors - 1) : vectors;
}

export function pairCell(k: number, l: number): number {
  return k > l ? ((k * (k - 1)) >> 1) + l : ((l * (l - 1)) >> 1) + k;
}

/** The entries in a lower triangle with this many lines, and so also where the next line starts. */
export function triangle(lines: number): number {
  return (lines * (lines + 1)) / 2;
}

function bytesOf(design: Design, { size, dense, coupled }: Outline): number {
  const factors = design.vectors * size * (size + 2) * (coupled ? design.vectors : 1);
  // One measurement is in use while the next is taken.
  const cells = cellCount(design, coupled) * (2 * triangle(size) + 1.5 * BATCH);
  return 8 * (factors + cells + dense * (dense + BATCH) + design.vectors * size);
}

function termWork({ categories }: Design, { size, dense }: Outline): number {
  const levels = size > dense ? categories : 0;
  return 30 + dense * (1.5 + 0.06 * dense) + levels * (2 + dense + levels / 2);
}

function samplesOf(design: Design, outline: Outline): number {
  const affordable = (SHARE_OF_PASS * design.rows * rowWork(design)) / termWork(design, outline) / design.vectors;
  return Math.max(
    (outline.coupled ? SAMPLES_PER_VARIABLE.coupled : SAMPLES_PER_VARIABLE.apart) * outline.size,
    affordable,
  );
}

function costOf(design: Design, outline: Outline): number {
  const { rows, vectors } = design;
  const terms = vectors * Math.min(samplesOf(design, outline), rows * (outline.coupled ? vectors : 1));
  const side = outline.size * (outline.coupled ? vectors : 1);
  const factoring = (outline.coupled ? 1 : vectors) * side * side * (4 + side / 50);
  return (terms * termWork(design, outline) + factoring) / (rows * rowWork(design) + 50 * design.variables + 2e4);
}
