// Compiled against the installed package, and never run. A line under @ts-expect-error must fail to compile.
import { type Constraint, InfeasibleError, Maxent, type ModelDocument, type ReweightConstraint } from "maxent-edge";
import { loadModel, solve, train } from "maxent-edge/local";

const maxent = new Maxent({ baseUrl: "/" });
const outcomes = { x: [1, 2, 3], y: new Float64Array(3) };
const data = new File([], "rows.csv");

export const wellFormed: Constraint[] = [
  { mean: "x", equals: 2, uncertainty: 0.1 },
  { probability: "x > 1", min: 0.1, max: 0.2, given: "y > 0" },
  { variance: "x", max: 1 },
  { shares: ["a", "b"], equals: { u: { x: 0.5, y: 0.5 } } },
];

export const malformed: Constraint[] = [
  // @ts-expect-error no target
  { mean: "x" },
  // @ts-expect-error a value and a range
  { mean: "x", equals: 2, min: 1 },
  // @ts-expect-error a soft range
  { mean: "x", max: 2, uncertainty: 1 },
  // @ts-expect-error two kinds
  { mean: "x", variance: "x", equals: 2 },
  // @ts-expect-error no kind
  { equals: { a: 1 } },
  // @ts-expect-error a string for a number
  { mean: "x", equals: "2" },
  // @ts-expect-error one number for a margin
  { shares: "g", equals: 0.5 },
  // @ts-expect-error a misspelt key
  { mean: "x", equals: 2, gvien: "y > 0" },
  // @ts-expect-error counts are for reweight
  { counts: "g", equals: { a: 1 } },
];

export const counts: ReweightConstraint = { counts: "g", equals: { a: 1 } };

// @ts-expect-error a misspelt key
await maxent.solve({ outcomes, constrains: [] });
// @ts-expect-error the same in local mode
await solve({ outcomes, constrains: [] });
// @ts-expect-error a column is an array
await solve({ outcomes: { x: 1 } });
// @ts-expect-error no label
await maxent.train({ data });
// @ts-expect-error a misspelt key
await maxent.train({ data, label: "y", wieght: "w" });
// @ts-expect-error an unknown kind
await maxent.train({ data, label: "y", columns: { x: "string" } });
// @ts-expect-error local mode stores nothing
await train({ data, label: "y", name: "m" });
// @ts-expect-error a model and a train request
await maxent.classify({ model: "m", train: { data, label: "y" }, inputs: ["a"] });

export const document: ModelDocument = (await maxent.train({ data, label: "y" })).model;
export const stored: string = (await maxent.train({ data, label: "y", name: "m" })).model;
export const label: string = loadModel((await train({ data, label: "y" })).model).predict("text").label;
export const divergence: number | undefined = (await maxent.measure({ p: [1], q: [1] })).divergence;
for await (const { version } of maxent.models.list()) version.toFixed();

export function upperLimit(error: unknown): number | undefined {
  return error instanceof InfeasibleError ? error.conflict[0].attainable?.max : undefined;
}
