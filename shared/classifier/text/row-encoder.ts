import type { Block, Shape } from "../learner.ts";
import { visitTerms } from "./dictionary.ts";
import { type Rows, rowsBytes, visitPlain, widthOf } from "./rows.ts";
import { termsOf } from "./terms.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** Collects encoded rows until they are taken as a block. */
export class RowEncoder {
  /** The most features, and the greatest squared length of the text features, of any row so far. */
  mostFeatures = 0;
  greatestSquare = 0;
  readonly shape: Shape;
  private readonly vocabulary: Vocabulary;
  private readonly scales: Float64Array;
  /** Zero between uses: the amount of each term in a text, and the value of each line in a row. */
  private readonly amounts: Float64Array;
  private readonly lineValues: Float64Array;
  private open = emptyLists();

  constructor(shape: Shape, vocabulary: Vocabulary, scales: Float64Array) {
    this.shape = shape;
    this.vocabulary = vocabulary;
    this.scales = scales;
    this.amounts = new Float64Array(vocabulary.keys.length);
    this.lineValues = new Float64Array(vocabulary.lineCount);
  }

  get bytes(): number {
    return rowsBytes(this.open.labels.length, this.open.indexes.length, widthOf(this.shape));
  }

  add(block: Block, row: number): void {
    const { indexes, values, starts, labels, weights, folds, squares } = this.open;
    for (let column = 0; column < block.texts.length; column++) this.addText(block.texts[column][row], column);
    let square = this.measureTexts(starts[labels.length]);
    visitPlain(this.shape, block, row, (feature, value) => {
      indexes.push(this.vocabulary.keys.length + feature);
      values.push(value * this.scales[feature]);
      square += (value * this.scales[feature]) ** 2;
    });
    starts.push(indexes.length);
    labels.push(block.labels[row]);
    weights.push(block.weights[row]);
    folds.push(block.folds[row]);
    squares.push(square);
  }

  take(): Omit<Rows, "twins"> {
    const { indexes, values, starts, labels, weights, folds, squares } = this.open;
    this.open = emptyLists();
    return {
      count: labels.length,
      starts: new Uint32Array(starts),
      indexes: new Int32Array(indexes),
      values: new Float32Array(values),
      labels: new Int32Array(labels),
      weights: new Float64Array(weights),
      folds: new Int8Array(folds),
      squares: new Float32Array(squares),
    };
  }

  private addText(text: string, column: number): void {
    const { amounts } = this;
    const { indexes, values } = this.open;
    const length = visitTerms(this.vocabulary, termsOf(text, column), text, column, (term, amount) => {
      if (amounts[term] === 0) indexes.push(term);
      amounts[term] += amount;
    });
    for (let entry = values.length; entry < indexes.length; entry++) {
      values.push(amounts[indexes[entry]] / length);
      amounts[indexes[entry]] = 0;
    }
  }

  /** The squared length of the terms from `first` on. Words share n-grams, so it is not the sum of their own. */
  private measureTexts(first: number): number {
    const { lineValues } = this;
    const { indexes, values } = this.open;
    const { starts, indexes: lines, values: parts } = this.vocabulary.spellings;
    let features = 0;
    let square = 0;
    for (let entry = first; entry < indexes.length; entry++) {
      for (let part = starts[indexes[entry]]; part < starts[indexes[entry] + 1]; part++, features++) {
        const value = values[entry] * parts[part];
        square += value * (value + 2 * lineValues[lines[part]]);
        lineValues[lines[part]] += value;
      }
    }
    for (let entry = first; entry < indexes.length; entry++) {
      for (let part = starts[indexes[entry]]; part < starts[indexes[entry] + 1]; part++) lineValues[lines[part]] = 0;
    }
    this.mostFeatures = Math.max(this.mostFeatures, features);
    this.greatestSquare = Math.max(this.greatestSquare, square);
    return square;
  }
}

function emptyLists(): Record<Exclude<keyof Rows, "count" | "twins">, number[]> {
  return { starts: [0], indexes: [], values: [], labels: [], weights: [], folds: [], squares: [] };
}
