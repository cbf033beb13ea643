import type { TrainAnswer } from "maxent-edge";
import { assertNear, type Case, type Cases } from "../case.ts";
import { publicTable } from "../data/public.ts";
import { type Columns, categoryColumns, numberColumns, withLabels } from "../data/tables.ts";
import { python } from "../peers.ts";

const L2 = 1;
/** No optimum has a larger gradient, and it can be checked with no peer. */
const LARGEST_IMBALANCE = 1e-4;

function trainCase(columns: Columns, label = "label"): Case<TrainAnswer> {
  const features = Object.entries(columns).filter(([name]) => name !== label);
  const kinds = Object.fromEntries(
    features.map(([name, values]) => [name, Array.isArray(values) ? "category" : "number"]),
  );
  return {
    operation: "train",
    tableKey: "data",
    columns,
    fields: { label, l2: L2, columns: kinds },
    peers: (csv) => python("train", csv, { label, l2: L2 }),
    check({ report }, peers) {
      assertNear(report.balanceResidual, 0, LARGEST_IMBALANCE, "the balance residual");
      for (const { answer } of peers)
        assertNear(report.objective, answer.objective, 1e-8 * answer.objective, "the objective");
    },
  };
}

export function trainCases(folder?: string): Cases {
  const publicOr = (name: string, file: string, label: string, standIn: () => Columns): Cases => {
    const columns = publicTable(folder, file);
    return columns
      ? { [`train, ${name}`]: () => trainCase(columns, label) }
      : { [`train, shaped like ${name}`]: () => trainCase(standIn()) };
  };
  return {
    "train, small: 300 × 5, 3 classes": () =>
      trainCase(withLabels({ ...numberColumns(300, 4), ...categoryColumns(300, [3]) }, 3)),
    ...publicOr("letter", "letter_train", "label", () => withLabels(numberColumns(16_000, 16), 26, 5)),
    ...publicOr("adult", "adult_train", "income", () =>
      withLabels({ ...numberColumns(32_000, 6), ...categoryColumns(32_000, [9, 16, 7, 15, 6, 5, 2, 42]) }, 2),
    ),
    ...publicOr("spambase", "spambase", "label", () => withLabels(numberColumns(4600, 57), 2, 4)),
    "train, wide: 2,000 × 500": () => trainCase(withLabels(numberColumns(2000, 500), 2)),
    "train, tall: 200,000 × 8": () => trainCase(withLabels(numberColumns(200_000, 8), 2)),
    "train, many classes: 10,000 × 20, 100 classes": () => trainCase(withLabels(numberColumns(10_000, 20), 100)),
    "train, many levels: 50,000 rows, 5,000 levels": () =>
      trainCase(withLabels({ ...numberColumns(50_000, 3), ...categoryColumns(50_000, [4500, 490, 10]) }, 2)),
    "train, ill-conditioned: 20,000 × 30, 4 classes": () =>
      trainCase(withLabels(numberColumns(20_000, 30, 0.999), 4, 4)),
  };
}
