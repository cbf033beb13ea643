import type { ConstraintDraft, OutcomeGrid } from "./draft.ts";

export interface Example {
  grid: OutcomeGrid;
  constraints: ConstraintDraft[];
}

function integers(name: string, from: number, to: number): OutcomeGrid {
  return { names: [name], rows: Array.from({ length: to - from + 1 }, (_, index) => [String(from + index)]) };
}

const MENU: OutcomeGrid = {
  names: ["item", "price"],
  rows: [
    ["burger", "1"],
    ["chicken", "2"],
    ["fish", "3"],
    ["tofu", "8"],
  ],
};

export const EXAMPLES = {
  Menu: { grid: MENU, constraints: [{ kind: "mean", expression: "price", relation: "equals", target: 2.5 }] },
  Die: {
    grid: integers("face", 1, 6),
    constraints: [{ kind: "mean", expression: "face", relation: "equals", target: 4.5 }],
  },
  "Bell curve": {
    grid: integers("x", 0, 12),
    constraints: [
      { kind: "mean", expression: "x", relation: "equals", target: 6 },
      { kind: "variance", expression: "x", relation: "equals", target: 4 },
    ],
  },
  Conflict: {
    grid: MENU,
    constraints: [
      { kind: "mean", expression: "price", relation: "equals", target: 2.5 },
      { kind: "probability", expression: "price > 5", relation: "min", target: 0.4 },
    ],
  },
} satisfies Record<string, Example>;

export type ExampleName = keyof typeof EXAMPLES;
