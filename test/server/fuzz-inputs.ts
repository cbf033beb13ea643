import fc from "fast-check";

export const table = `x,y,g,w,note,kind
1,0.5,a,1,card never came,lost
2,-1,b,2,where is my new card,lost
3,,a,1,the fee is too high,fee
4,2.5,b,0.5,why this extra fee,fee
5,1e3,a,1,top up did not work,top
8,7,b,3,top up failed again,top
2,1,a,1,my card is still missing,lost
6,3,b,1,a fee on my statement,fee
`;

const columns = { x: [1, 2, 3, 8, 5, 4], g: ["a", "b", "a", "b", "a", "b"], w: [1, 2, 1, 1, 0, 3] };
const rows = [
  { x: 1, y: 2, g: "a", w: 1, note: "lost card", kind: "lost" },
  { x: 7, y: null, g: "c", w: 1, note: "", kind: "fee" },
];
const shares = { shares: "g", equals: { a: 0.4, b: 0.6 } };
const mean = { mean: "x", equals: 3.5 };

/** Requests that succeed, by operation. */
export function examples(model) {
  return {
    solve: [
      { outcomes: columns, constraints: [mean, { variance: "x", max: 4 }, shares], prior: "w", base: 2 },
      { outcomes: table, constraints: [{ probability: "x >= 3", min: 0.2, max: 0.4, given: "g == 'a'" }] },
      {
        outcomes: { x: [1, 2, 3] },
        prior: [1, 2, 3],
        constraints: [{ mean: "log(x)", equals: 0.5, uncertainty: 0.1 }],
      },
    ],
    reweight: [
      { data: table, weight: "w", bounds: { min: 0.2, max: 4 }, constraints: [shares, mean], total: 100, as: "final" },
      {
        data: columns,
        constraints: [
          { counts: ["g"], equals: { a: 40, b: 60 } },
          { sum: "x", equals: 380 },
        ],
      },
      { data: columns, match: { data: table, columns: ["x", { shares: "g" }], weight: "w" }, csv: { delimiter: "," } },
    ],
    measure: [{ p: [0.2, 0.8, 0], q: [0.5, 0.25, 0.25], base: 2, normalize: true }],
    train: [
      { data: table, label: "kind", columns: { note: "text" }, weight: "w", balanceClasses: true },
      { data: columns, label: "g", features: ["x"], l2: 0, weight: "w" },
      { data: table, label: "kind", l2: 0.5, name: "fuzzed", public: true },
    ],
    classify: [
      { model, inputs: rows, top: 2, coverage: 0.8, explain: true, base: 2 },
      { model: "kept@1", inputs: table, as: { prediction: "guess" } },
      {
        train: { data: table, label: "kind", features: ["note"], columns: { note: "text" }, l2: 1 },
        inputs: ["a fee"],
      },
    ],
    evaluate: [
      { model, data: rows, penalty: 1 },
      { model: "kept", data: table },
      {
        classes: ["a", "b"],
        probabilities: [
          [0.3, 0.7],
          [1, 0],
        ],
        labels: ["a", "b"],
        base: 2,
      },
    ],
    "models.put": [{ model, public: false }],
    "jobs.create": [
      { train: { dataset: "fuzzed", label: "kind", l2: 1 } },
      { reweight: { dataset: "fuzzed", constraints: [mean] } },
    ],
    "datasets.completeUpload": [{ parts: [{ part: 1, etag: "a" }] }],
  };
}

const WORDS = ["", " ", "x", "g", "w", "a", "kind", "note", "NA", "__proto__", "constructor", "auto", "text", "kept"];
const SYNTAX = [
  '"',
  ",",
  ";",
  "\n",
  "\0",
  "%",
  "(",
  "`",
  "1e999",
  "1/0",
  "x^999",
  "x > 99",
  "x*0",
  "=1",
  "\ud800",
  "é😀",
];
const NUMBERS = [0, -1, 1, 2, 0.5, 1e-9, 1e-300, 5e-324, 1 + 2 ** -52, 2 ** 31, 2 ** 53, 1e155, 1e308, -1e308];

export const oddText = fc.oneof(fc.constantFrom(...WORDS, ...SYNTAX), fc.string({ unit: "binary", maxLength: 8 }));
const oddNumber = fc.oneof(fc.constantFrom(...NUMBERS), fc.double({ min: 0, max: 10, noNaN: true }));

export const damages = fc.array(
  fc.record({
    route: fc.array(fc.nat(1000), { minLength: 6, maxLength: 6 }),
    kind: fc.constantFrom("tweak", "tweak", "tweak", "tweak", "tweak", "replace", "remove", "add"),
    depth: fc.nat(5),
    text: oddText,
    number: oddNumber,
    value: fc.oneof(oddText, oddNumber, fc.jsonValue({ maxDepth: 2 })),
  }),
  { minLength: 1, maxLength: 3 },
);

/** A copy with one change. A tweak goes down to a leaf and keeps its type, and so gets past validation. */
export function damage(value, change) {
  const { kind, depth, text, route } = change;
  const [turn = 0, ...rest] = route;
  if (typeof value !== "object" || value === null || Object.keys(value).length === 0) {
    return kind === "tweak" ? tweak(value, change) : change.value;
  }
  const entries = Object.entries(value);
  const at = turn % entries.length;
  if (kind === "tweak" || depth > 0)
    entries[at][1] = damage(entries[at][1], { ...change, route: rest, depth: depth - 1 });
  else if (kind === "remove") entries.splice(at, 1);
  else entries.push([kind === "add" ? text : entries[at][0], kind === "add" ? entries[at][1] : change.value]);
  return Array.isArray(value) ? entries.map(([, entry]) => entry) : Object.fromEntries(entries);
}

function tweak(value, { text, number, depth, route: [turn = 0] }) {
  if (typeof value === "number") return number;
  if (typeof value !== "string") return !value;
  if (value.length < 8) return text;
  const at = Math.floor((value.length * turn) / 1000);
  return value.slice(0, at) + (depth % 2 ? text : String(number)) + value.slice(at + (depth % 3));
}
