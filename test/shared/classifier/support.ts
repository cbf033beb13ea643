import { classify } from "../../../sdk/operations/classify.ts";
import { train } from "../../../sdk/operations/train.ts";
import { seededRandom } from "../../../shared/random.ts";
import { Host } from "../../../shared/work/host.ts";
import { runNow } from "../../../shared/work/task.ts";

export const fit = (data, options = {}, host = new Host()) => runNow(train({ data, label: "y", ...options }, host));

export const apply = (model, inputs, options = {}) => runNow(classify({ model, inputs, ...options }, new Host()));

export const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

export const range = (length, make = (i) => i) => Array.from({ length }, (_, i) => make(i));

export function refusalOf(work) {
  try {
    work();
  } catch (error) {
    if (error.name === "Refusal") return error;
    throw error;
  }
  throw new Error("It was not refused.");
}

/** Each input's probabilities, in the order of the model's classes. */
export function probabilitiesOf(model, inputs) {
  return apply(model, inputs, { top: model.classes.length }).predictions.map(({ ranking }) =>
    model.classes.map((name) => ranking.find(({ label }) => label === name).probability),
  );
}

export function largestGap(a, b) {
  const others = b.flat();
  return a.flat().reduce((most, value, i) => Math.max(most, Math.abs(value - others[i])), 0);
}

/** Rows with numbers x0…, categories c0… and a label y drawn from a softmax of them. */
export function randomRows({
  rows,
  numbers = 2,
  levels = [],
  classes = 2,
  signal = 1,
  missing = 0,
  common = 0,
  seed = 1,
}) {
  const random = seededRandom(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const effects = (count) => range(count, () => range(classes, () => signal * normal()));
  const slopes = effects(numbers);
  const shifts = levels.map(effects);
  return range(rows, (i) => {
    const row = {};
    const scores = range(classes, () => -Math.log(-Math.log(random())));
    const shared = normal();
    for (let j = 0; j < numbers; j++) {
      const value = common * shared + (1 - common) * normal();
      row[`x${j}`] = random() < missing ? null : (value + j) * 10 ** (j % 4);
      for (let k = 0; k < classes; k++) scores[k] += value * slopes[j][k];
    }
    for (const [j, count] of levels.entries()) {
      const level = Math.floor(count * random() ** 1.5);
      row[`c${j}`] = random() < missing ? null : `v${level}`;
      for (let k = 0; k < classes; k++) scores[k] += shifts[j][level][k];
    }
    row.y = `k${i < classes ? i : scores.indexOf(Math.max(...scores))}`;
    return row;
  });
}

export const kindsOf = (rows) =>
  Object.fromEntries(
    Object.keys(rows[0])
      .filter((name) => /^[xc]\d*$/.test(name))
      .map((name) => [name, name[0] === "x" ? "number" : "category"]),
  );

/** The features of the contract, as dense rows that start with the intercept's 1. */
function denseFeatures(rows, weights) {
  const lines = [rows.map(() => 1)];
  for (const [name, kind] of Object.entries(kindsOf(rows))) {
    const cells = rows.map((row) => row[name]);
    if (kind === "category") {
      for (const level of new Set(cells)) lines.push(cells.map((cell) => Number(cell === level)));
      continue;
    }
    const meanOf = (of) =>
      cells.reduce((sum, cell, i) => (cell === null ? sum : sum + weights[i] * of(cell)), 0) /
      cells.reduce((sum, cell, i) => (cell === null ? sum : sum + weights[i]), 0);
    const mean = meanOf((cell) => cell);
    const deviation = Math.sqrt(meanOf((cell) => (cell - mean) ** 2));
    lines.push(
      cells.map((cell) => (cell === null || deviation <= 1e-14 * Math.abs(mean) ? 0 : (cell - mean) / deviation)),
    );
    if (cells.includes(null)) lines.push(cells.map((cell) => Number(cell === null)));
  }
  return rows.map((_, i) => lines.map((line) => line[i]));
}

function solveByElimination(matrix, right) {
  const lines = matrix.map((line, i) => [...line, right[i]]);
  for (const [i, pivot] of lines.entries()) {
    pivot[i] += 1e-13 * matrix[i][i] + 1e-300;
    for (const line of lines) {
      const factor = line === pivot ? 0 : line[i] / pivot[i];
      for (let j = i; j < line.length; j++) line[j] -= factor * pivot[j];
    }
  }
  return lines.map((line, i) => line.at(-1) / line[i]);
}

/** The least objective, by a plain dense Newton's method that shares nothing with the product. */
export function referenceObjective(rows, l2) {
  const weights = rows.map((row) => row.w ?? 1);
  const features = denseFeatures(rows, weights);
  const classes = [...new Set(rows.map(({ y }) => y))];
  const skipped = classes.length === 2 ? 1 : 0;
  const width = features[0].length;
  const size = (classes.length - skipped) * width;
  const evaluate = (point, hessian) => {
    const gradient = point.map((value, a) => (a % width ? l2 * value : 0));
    let value = gradient.reduce((sum, entry, a) => sum + (entry * point[a]) / 2, 0);
    for (const [i, x] of features.entries()) {
      const scores = classes.map((_, k) =>
        k < skipped ? 0 : x.reduce((sum, v, j) => sum + v * point[(k - skipped) * width + j], 0),
      );
      const truth = classes.indexOf(rows[i].y);
      const top = Math.max(...scores);
      const powers = scores.map((score) => Math.exp(score - top));
      const others = powers.reduce((sum, power, k) => (k === truth ? sum : sum + power), 0);
      const p = powers.map((power) => power / (others + powers[truth]));
      value += weights[i] * (top - scores[truth] + Math.log1p(others + (powers[truth] - 1)));
      for (let a = 0; hessian && a < size; a++) {
        const k = skipped + Math.floor(a / width);
        const along = weights[i] * x[a % width];
        gradient[a] += along * (k === truth ? -others / (others + powers[truth]) : p[k]);
        for (let b = 0; along !== 0 && b < size; b++) {
          const l = skipped + Math.floor(b / width);
          hessian[a][b] += along * x[b % width] * p[k] * (Number(k === l) - p[l]);
        }
      }
    }
    return { value, gradient };
  };
  let point = range(size, () => 0);
  for (let steps = 0; steps < 200; steps++) {
    const hessian = range(size, (a) => range(size, (b) => (a === b && a % width ? l2 : 0)));
    const { value, gradient } = evaluate(point, hessian);
    const step = solveByElimination(hessian, gradient);
    const moved = (length) => point.map((entry, a) => entry - length * step[a]);
    let length = 1;
    while (length > 1e-12 && !(evaluate(moved(length)).value < value)) length /= 2;
    if (length <= 1e-12) return value;
    point = moved(length);
  }
  return evaluate(point).value;
}
