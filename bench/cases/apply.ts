import type { ClassifyAnswer, EvaluateAnswer, MeasureAnswer } from "maxent-edge";
import { train } from "maxent-edge/local";
import { seededRandom } from "../../shared/random.ts";
import { assertNear, type Case, type Cases } from "../case.ts";
import { numberColumns, withLabels } from "../data/tables.ts";
import { type PeerResult, python } from "../peers.ts";

function assertAgrees(figures: object, peers: PeerResult[], tolerance: number): void {
  for (const [name, expected] of peers.flatMap(({ answer }) => Object.entries(answer))) {
    assertNear((figures as Record<string, number>)[name], expected, tolerance, name);
  }
}

function measureCase(outcomes: number): Case<MeasureAnswer> {
  const random = seededRandom(outcomes);
  const counts = (): Float64Array => Float64Array.from({ length: outcomes }, () => Math.ceil(1000 * random()));
  return {
    operation: "measure",
    columns: { p: counts(), q: counts() },
    fields: { normalize: true },
    peers: (csv) => python("apply", csv, { operation: "measure" }),
    check: (answer, peers) => assertAgrees(answer, peers, 1e-9),
  };
}

async function modelCase(
  operation: "classify" | "evaluate",
  rows: number,
): Promise<Case<ClassifyAnswer | EvaluateAnswer>> {
  const columns = withLabels(numberColumns(rows, 16), 10);
  const { model } = await train({ data: columns, label: "label", l2: 1 });
  return {
    operation,
    tableKey: operation === "classify" ? "inputs" : "data",
    columns,
    fields: { model },
    peers: (csv) => python("apply", csv, { operation }),
    check: (answer, peers) => assertAgrees("predictions" in answer ? answer.predictions[0] : answer, peers, 1e-3),
  };
}

export const applyCases: Cases = {
  "classify, 100 rows × 16, 10 classes": () => modelCase("classify", 100),
  "classify, 10,000 rows × 16, 10 classes": () => modelCase("classify", 10_000),
  "evaluate, 10,000 rows × 16, 10 classes": () => modelCase("evaluate", 10_000),
  "measure, 10 outcomes": () => measureCase(10),
  "measure, 200,000 outcomes": () => measureCase(200_000),
};
