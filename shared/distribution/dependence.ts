// Equalities that all but repeat others, as the powers of a large number do. A Hessian squares what sets them apart,
// and loses it; a QR factorisation of the cells does not.
import { addScaled, dot } from "../kernels/dense.ts";
import { addMultiple, inner } from "../optimize/vectors.ts";
import type { Task } from "../work/task.ts";
import { isHard, type Mix, type Problem, TOLERANCE } from "./problem.ts";
import type { Rows } from "./rows.ts";
import { lineOf } from "./tiles.ts";

/** A line of which the others leave less than this share unexplained is replaced by what they leave. */
const THIN = 1e-3;
/** What the others leave of a line is rounding, if it is within this many times the rounding of all that went in. */
const ROUNDINGS_OF_NOISE = 4;

/** R, by columns, of the constant and the given lines over the cells that can have probability. */
function* triangleOf(rows: Rows, problem: Problem, lines: number[]): Task<Float64Array[]> {
  const { space, second, spare, spareLines } = rows;
  const size = lines.length + 1;
  const columns = [spare, ...lines.map((_, k) => lineOf(spareLines, rows.stride, k))];
  yield* rows.sum(problem, [], size * size, size * size, ({ logPrior, values, stride, length }) => {
    for (let i = 0; i < length; i++) spare[i] = Number(logPrior[i] > -Infinity);
    lines.forEach((line, k) => {
      for (let i = 0; i < length; i++) columns[k + 1][i] = spare[i] * values[line * stride + i];
    });
    // A Householder reflection for each column folds the tile into R.
    for (let j = 0; j < size; j++) {
      const below = dot(space, columns[j], columns[j], length);
      if (below < 1e-280) continue;
      const corner = second[j * size + j];
      const norm = Math.sqrt(corner * corner + below) * (corner > 0 ? -1 : 1);
      const head = corner - norm;
      for (let k = j + 1; k < size; k++) {
        const factor = (head * second[k * size + j] + dot(space, columns[j], columns[k], length)) / (norm * head);
        second[k * size + j] += factor * head;
        addScaled(space, columns[k], columns[j], factor, length);
      }
      second[j * size + j] = norm;
    }
  });
  return columns.map((_, k) => second.slice(k * size, (k + 1) * size));
}

/** What is left of a line once others are taken out of it. */
interface Remainder {
  line: number;
  /** In the coordinates of R, scaled so that the first is its mean, and the length of the others its deviation. */
  rest: Float64Array;
  /** The same as a combination of the lines. */
  recipe: Float64Array;
  /** Of the line itself. */
  deviation: number;
}

/**
 * Only watches each equality that others imply up to rounding, since solving for it would fit that rounding. With
 * `mix`, also replaces each that they nearly imply by what it adds to them.
 */
export function* untangle(rows: Rows, problem: Problem, mix: boolean): Task<Problem> {
  const lines = problem.lines.flatMap(({ source }, j) =>
    source >= 0 && isHard(problem, j) && problem.lower[j] === problem.upper[j] ? [j] : [],
  );
  if (lines.length === 0) return problem;
  const [constant, ...columns] = yield* triangleOf(rows, problem, lines);
  if (constant[0] === 0) return problem;
  yield* rows.host.spend(4 * lines.length ** 3);
  const left = lines.map((line, k): Remainder => {
    const rest = columns[k].map((value) => value / constant[0]);
    const recipe = new Float64Array(problem.lines.length).fill(1, line, line + 1);
    return { line, rest, recipe, deviation: spreadOf(rest) };
  });
  const lower = problem.lower.slice();
  const upper = problem.upper.slice();
  const mixes: Mix[] = [];
  while (left.length > 0) {
    const { line, rest, recipe, deviation, clarity } = takeClearest(problem, left);
    const target = lines.reduce((sum, j) => sum + recipe[j] * problem.lower[j], 0);
    const spread = spreadOf(rest);
    if (clarity <= ROUNDINGS_OF_NOISE) {
      if (Math.abs(target - rest[0]) + spread <= TOLERANCE) [lower[line], upper[line]] = [-Infinity, Infinity];
    } else if (mix && spread < THIN * deviation) {
      lower[line] = upper[line] = target / spread;
      // Later lines are mixed first, so each mix reads the lines as they were.
      mixes.unshift({ line, factors: recipe.map((factor, j) => (j === line ? 0 : -factor)), spread });
    }
  }
  return { ...problem, lower, upper, mixes: mixes.length > 0 ? mixes : problem.mixes };
}

/** A step of Gram and Schmidt: removes the remainder that is the most times its own rounding, and takes it out of the others. */
function takeClearest({ lines }: Problem, left: Remainder[]): Remainder & { clarity: number } {
  const clarities = left.map(
    ({ rest, recipe }) =>
      spreadOf(rest) / lines.reduce((sum, line, j) => sum + Math.abs(recipe[j]) * (line.rounding + Number.EPSILON), 0),
  );
  const clarity = Math.max(...clarities);
  const [taken] = left.splice(clarities.indexOf(clarity), 1);
  for (const other of clarity > ROUNDINGS_OF_NOISE ? left : []) {
    const factor = inner(other.rest.subarray(1), taken.rest.subarray(1)) / spreadOf(taken.rest) ** 2;
    addMultiple(other.rest, taken.rest, -factor);
    addMultiple(other.recipe, taken.recipe, -factor);
  }
  return { ...taken, clarity };
}

function spreadOf(rest: Float64Array): number {
  return Math.sqrt(inner(rest.subarray(1), rest.subarray(1)));
}

/** The multipliers and means of the lines as they were before mixing. */
export function unmix(
  { mixes }: Problem,
  point: { x: Float64Array; means: Float64Array },
): { x: Float64Array; means: Float64Array } {
  if (mixes.length === 0) return point;
  const x = point.x.slice();
  const means = point.means.slice();
  for (const { line, factors, spread } of mixes.toReversed()) {
    means[line] = means[line] * spread + inner(factors, means);
    x[line] /= spread;
    for (let j = 0; j < factors.length; j++) x[j] -= factors[j] * x[line];
  }
  return { x, means };
}
