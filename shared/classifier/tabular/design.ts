import { type Shape, vectorCount } from "../learner.ts";

/**
 * The sizes of the fit. Its variables are one line of `width` weights for each vector: the intercept, which is a
 * feature that is always 1, then the numbers, then the levels.
 */
export interface Design extends Shape {
  vectors: number;
  /** The intercept and the numbers. */
  dense: number;
  categories: number;
  width: number;
  variables: number;
  totalWeight: number;
}

export function designOf(shape: Shape): Design {
  const { rows, classCount, classWeights, numberCount, levelCounts, levelRows, featureCount, textCount } = shape;
  const vectors = vectorCount(classCount);
  return {
    ...{ rows, classCount, classWeights, numberCount, levelCounts, levelRows, featureCount, textCount },
    vectors,
    dense: numberCount + 1,
    categories: levelCounts.length,
    width: featureCount + 1,
    variables: vectors * (featureCount + 1),
    totalWeight: classWeights.reduce((sum, weight) => sum + weight, 0),
  };
}

/** The work of one row in the loss and its gradient. */
export function rowWork({ classCount, vectors, dense, categories }: Design): number {
  return 10 + 3 * classCount + vectors * (0.25 * dense + 1.5 * categories);
}

/** The fit that knows only the shares of the classes. */
export function firstPoint(design: Design): Float64Array {
  const { classWeights, vectors, width } = design;
  const point = new Float64Array(design.variables);
  if (vectors === 1) point[0] = Math.log(classWeights[1]) - Math.log(classWeights[0]);
  else for (let v = 0; v < vectors; v++) point[v * width] = Math.log(classWeights[v]);
  centre(design, point);
  return point;
}

/**
 * Takes out of a point or a step what changes no probability: the mean of a category's levels moves to the intercept,
 * and each feature's mean over the classes goes. The penalty makes both means 0 at the optimum, but only slowly.
 */
export function centre({ vectors, width, dense, levelCounts }: Design, point: Float64Array): void {
  for (let line = 0; line < point.length; line += width) {
    let first = line + dense;
    for (const levels of levelCounts) {
      point[line] += subtractMean(point, first, levels, 1);
      first += levels;
    }
  }
  if (vectors > 1) for (let feature = 0; feature < width; feature++) subtractMean(point, feature, vectors, width);
}

function subtractMean(values: Float64Array, first: number, count: number, stride: number): number {
  const end = first + count * stride;
  let sum = 0;
  for (let at = first; at < end; at += stride) sum += values[at];
  const mean = sum / count;
  for (let at = first; at < end; at += stride) values[at] -= mean;
  return mean;
}
