// The second pass over the training data: cells become features, in blocks.
import type { Table } from "../table/table.ts";
import type { Host } from "../work/host.ts";
import type { Task } from "../work/task.ts";
import { emptyBlock, rowsPerBlock } from "./block.ts";
import { type Examples, valuesOf } from "./examples.ts";
import type { Block, Shape } from "./learner.ts";
import type { Header, NumberColumn } from "./model.ts";
import type { Roles } from "./roles.ts";

/** Gives a table's examples as blocks of nearly equal size. */
export type Encoder = (table: Table, examples: Examples) => Task<Block[]>;

/** A block, where it starts among the examples, and the rows of the table that it takes. */
interface Piece {
  block: Block;
  start: number;
  rows: Int32Array;
}

const WORK_PER_CELL = 10;

export function encoderFor(roles: Roles, layout: Header, shape: Shape, host: Host): Encoder {
  const classes = new Map(layout.classes.map((name, index) => [name, index]));
  let nextFeature = shape.numberCount;
  const features = layout.categories.map(({ levels }) => new Map(levels.map((level) => [level, nextFeature++])));

  return function* (table, examples) {
    const classOf = Int32Array.from(examples.labelNames, (name) => classes.get(name) ?? -1);
    const pieces = startBlocks(examples, classOf, shape);
    let line = 0;
    for (const [position, column] of layout.numbers.entries()) {
      const values = valuesOf(table.column(roles.numbers[position]).numbers(), examples);
      for (const { start, block } of pieces) {
        standardise(values.subarray(start, start + block.rows), column, block.numbers.subarray(line * block.rows));
      }
      line += column.missing ? 2 : 1;
      yield* host.spend(WORK_PER_CELL * table.rows);
    }
    for (const [position, index] of roles.categories.entries()) {
      const { codes, names } = table.column(index).levels();
      const featureOf = Int32Array.from([null, ...names], (level) => features[position].get(level) ?? -1);
      for (const { rows, block } of pieces) recode(codes, rows, featureOf, block.levels, position * rows.length);
      yield* host.spend(WORK_PER_CELL * table.rows);
    }
    for (const index of roles.texts) {
      const texts = table.column(index).texts();
      for (const { rows, block } of pieces) block.texts.push(Array.from(rows, (row) => texts[row]));
    }
    return pieces.map(({ block }) => block);
  };
}

/** Blocks that have their labels and weights. */
function startBlocks(examples: Examples, classOf: Int32Array, shape: Shape): Piece[] {
  const count = Math.ceil(examples.rows.length / rowsPerBlock(shape));
  const size = Math.ceil(examples.rows.length / count);
  const pieces = [];
  for (let start = 0; start < examples.rows.length; start += size) {
    const rows = examples.rows.subarray(start, start + size);
    const block = emptyBlock(rows.length, shape);
    const { labels } = examples;
    for (let i = 0; i < block.rows; i++) block.labels[i] = classOf[labels[start + i]];
    block.weights.set(examples.weights.subarray(start, start + size));
    pieces.push({ block, start, rows });
  }
  return pieces;
}

/** Writes a line of values. Missing ones are marked in the next line. */
function standardise(values: Float64Array, { mean, deviation }: NumberColumn, into: Float64Array): void {
  const scale = 1 / deviation;
  for (let i = 0, count = values.length; i < count; i++) {
    const value = values[i];
    if (Number.isNaN(value)) into[count + i] = 1;
    else into[i] = (value - mean) * scale;
  }
}

function recode(codes: Int32Array, rows: Int32Array, featureOf: Int32Array, into: Int32Array, at: number): void {
  for (let i = 0, count = rows.length; i < count; i++) into[at + i] = featureOf[codes[rows[i]] + 1];
}
