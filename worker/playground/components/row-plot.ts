import { axisY, type Markish, type PlotOptions, text } from "@observablehq/plot";
import { max } from "d3-array";
import { LETTER_WIDTH, shortened } from "../format.ts";

interface RowPlot {
  width: number;
  /** Each row's name, at its left, and its value in words, at its right. */
  rows: { name: string; value: string }[];
  /** Names to leave room for, where several charts should line up. */
  alignWith?: string[];
  valueWidth: number;
  x?: PlotOptions["x"];
  /** Drawn from data with one entry for each row, at `y: rowIndex`. */
  marks: Markish[];
}

const ROW_HEIGHT = 28;
/** The share of the width that names may take. */
const ROOM_FOR_NAMES = 0.4;

export function rowIndex(_: unknown, index: number): number {
  return index;
}

/** A chart that reads like a table: a name, a mark and a value in each row. */
export function rowPlot({ width, rows, alignWith, valueWidth, x, marks }: RowPlot): PlotOptions {
  const longest = max(alignWith ?? rows.map(({ name }) => name), (name) => name.length) ?? 0;
  const nameWidth = Math.min(longest * LETTER_WIDTH, ROOM_FOR_NAMES * width);
  return {
    height: rows.length * ROW_HEIGHT,
    margin: 0,
    marginLeft: nameWidth + 12,
    marginRight: valueWidth,
    x: { axis: null, ...x },
    y: { type: "band", padding: 0 },
    color: { type: "identity" },
    marks: [
      axisY({ tickSize: 0, fill: "var(--text)", tickFormat: (index) => shortened(rows[index].name, nameWidth) }),
      marks,
      text(rows, { y: rowIndex, text: "value", frameAnchor: "right", dx: valueWidth, fill: "var(--text)" }),
    ],
  };
}
