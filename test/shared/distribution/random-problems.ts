// Seeded problems whose targets are read off a known distribution, the witness, so that they can be met.
import { seededRandom } from "../../../shared/random.ts";
import { sum } from "./calls.ts";

export function dice(seed) {
  const random = seededRandom(seed);
  const whole = (below) => Math.floor(random() * below);
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  return { random, whole, normal, pick: (items) => items[whole(items.length)] };
}

export const normalised = (values) => {
  const total = sum(values);
  return values.map((value) => value / total);
};

function randomTable({ random, whole, normal, pick }, rows) {
  const column = (cell) => Array.from({ length: rows }, cell);
  const table = { a: column(() => whole(4)), b: column(() => whole(3) - 1), c: column(() => whole(2)) };
  for (const name of ["x", "y", "z"]) {
    const scale = pick([1, 1, 1, 1e-7, 1e9, 1e-100, 1e100]);
    const offset = pick([0, 0, 0, 5, 1e4]);
    const draw = pick([normal, random, () => Math.exp(2 * normal()), () => whole(6)]);
    table[name] = column(() => scale * (offset + draw()));
  }
  return { ...table, g: column(() => pick(["p", "q", "r"])), h: column(() => pick(["u", "u", "v", "w", "t"])) };
}

/** Each expression, and the same in JavaScript. */
const EXPRESSIONS = {
  x: (t, i) => t.x[i],
  y: (t, i) => t.y[i],
  z: (t, i) => t.z[i],
  a: (t, i) => t.a[i],
  b: (t, i) => t.b[i],
  "a^2": (t, i) => t.a[i] ** 2,
  "2*a - b": (t, i) => 2 * t.a[i] - t.b[i],
  "x*c": (t, i) => t.x[i] * t.c[i],
  "0.1*y": (t, i) => 0.1 * t.y[i],
  "c == 1": (t, i) => t.c[i],
  "a >= 2": (t, i) => Number(t.a[i] >= 2),
  "g == 'p'": (t, i) => Number(t.g[i] === "p"),
};
const CONDITIONS = ["c == 1", "a >= 2", "g == 'p'"];

export const valuesOf = (table, expression) => table.a.map((_, i) => EXPRESSIONS[expression](table, i));

/** A mean that is summed about a value of its own, and so keeps its digits under any offset. */
export function meanOf(values, weights) {
  const origin = values[weights.indexOf(Math.max(...weights))];
  return origin + sum(normalised(weights).map((share, i) => share * (values[i] - origin)));
}

function constraintsMetBy(witness, table, { random, whole, pick }, { soft }) {
  const constraints = [];
  for (let left = 1 + whole(6); left > 0; left--) {
    let given = random() < 0.2 ? pick(CONDITIONS) : undefined;
    if (given && !valuesOf(table, given).some((holds, i) => holds && witness[i] > 0)) given = undefined;
    const weights = given ? valuesOf(table, given).map((holds, i) => holds * witness[i]) : witness;
    const qualifiers = given ? { given } : {};
    if (random() < 0.25) {
      const shares = pick(["g", "h"]);
      const equals = Object.fromEntries(table[shares].map((level) => [level, 0]));
      for (const [i, share] of normalised(weights).entries()) equals[table[shares][i]] += share;
      constraints.push({ shares, equals, ...qualifiers });
      continue;
    }
    const mean = pick(Object.keys(EXPRESSIONS));
    const values = valuesOf(table, mean);
    const value = meanOf(values, weights);
    const width = (Math.max(...values) - Math.min(...values)) * random() * 0.1;
    const targets = [
      { equals: value },
      { equals: value },
      { min: value },
      { max: value },
      { min: value - width, max: value + width },
    ];
    if (soft && !given && width > 0) targets.push({ equals: value + 10 * width, uncertainty: width });
    constraints.push({ mean, ...pick(targets), ...qualifiers });
  }
  return constraints;
}

/** `inside`: the witness has every row. `edge`: it has the rows where a sum of columns is greatest. `sparse`: a few. */
export function randomProblem(seed, kind) {
  const die = dice(seed);
  const { random, whole, normal, pick } = die;
  const rows = pick([2, 3, 5, 8, 13, 40, 40, 300, 700]);
  const table = randomTable(die, rows);
  const bounded = random() < 0.3;
  const orders = bounded ? pick([0, 0.3, 2]) : pick([0, 0, 0.3, 3, 30, 280]);
  const prior = table.a.map((_, i) =>
    i > 0 && orders > 0 && random() < 0.05 ? 0 : 10 ** (orders * (2 * random() - 1)),
  );
  const tilt = pick([0.01, 0.2, 1, 3]);
  let witness = prior.map((value) => (bounded ? value : Math.sign(value)) * Math.exp(tilt * normal()));
  const edge = { zeros: [], constraints: [] };
  if (kind === "sparse") witness = witness.map((value, i) => (i === 0 || random() < 3 / rows ? value : 0));
  if (kind === "edge") {
    const [forA, forB] = [pick([-2, -1, 1, 2]), whole(3) - 1];
    const heights = prior.map((value, i) => (value > 0 ? forA * table.a[i] + forB * table.b[i] : -Infinity));
    const top = Math.max(...heights);
    witness = witness.map((value, i) => (heights[i] === top ? value : 0));
    edge.zeros = [...heights.keys()].filter((i) => heights[i] < top);
    edge.constraints = ["a", "b"].map((mean) => ({ mean, equals: meanOf(table[mean], witness) }));
  }
  witness = normalised(witness);
  const constraints = [...constraintsMetBy(witness, table, die, { soft: true }), ...edge.constraints];
  const request = { data: { ...table, w: prior }, weight: "w", total: 1, constraints };
  if (bounded) {
    const ratios = normalised(prior).flatMap((share, i) => (share > 0 ? witness[i] / share : []));
    const min = Math.min(...ratios) * pick([1, 0.9]);
    const max = Math.max(...ratios, min) * pick([1, 1.1]);
    request.bounds = pick([{ min }, { max }, { min, max }]);
  }
  return { request, witness, zeros: edge.zeros };
}

/** Targets from two witnesses, which often cannot hold together. */
export function doubtfulProblem(seed) {
  const die = dice(~seed);
  const { request } = randomProblem(seed, die.pick(["inside", "inside", "sparse"]));
  const other = normalised(request.data.w.map((value) => Math.sign(value) * Math.exp(2 * die.normal())));
  return {
    ...request,
    constraints: [...request.constraints, ...constraintsMetBy(other, request.data, die, { soft: false })],
  };
}
