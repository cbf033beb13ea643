import { barX, type PlotOptions } from "@observablehq/plot";
import type { JSX } from "preact";
import type { Prediction } from "../../../../sdk/local.ts";
import { Card } from "../../components/card.tsx";
import { Chart } from "../../components/chart.tsx";
import { Notices } from "../../components/notices.tsx";
import { ProbabilityBars } from "../../components/probability-bars.tsx";
import { rowIndex, rowPlot } from "../../components/row-plot.ts";
import { fixed } from "../../format.ts";
import type { Predicted } from "../../hooks/use-prediction.ts";
import { type InputCell, InputForm } from "./input-form.tsx";

type Reasons = NonNullable<Prediction["reasons"]>;

const MOST_REASONS = 4;

function reasonsPlot(reasons: Reasons, width: number): PlotOptions {
  return rowPlot({
    width,
    rows: reasons.map(({ feature, contribution }) => ({ name: feature, value: fixed(contribution, 2) })),
    valueWidth: 44,
    marks: [
      barX(reasons, { y: rowIndex, x: "contribution", fill: "var(--neutral)", r: 3, insetTop: 10, insetBottom: 10 }),
    ],
  });
}

function ReasonList({ prediction }: { prediction: Prediction }): JSX.Element {
  const reasons = (prediction.reasons ?? []).slice(0, MOST_REASONS);
  if (prediction.noEvidence) return <p class="hint">The model knows nothing of this input.</p>;
  if (reasons.length === 0) return <p class="hint">Nothing in this input favours it.</p>;
  return (
    <Chart
      label={`Reasons: ${reasons.map(({ feature }) => feature).join(", ")}`}
      of={prediction}
      options={(width) => reasonsPlot(reasons, width)}
    />
  );
}

interface TryCardProps {
  cells: InputCell[];
  predicted: Predicted;
  onChange: (cells: InputCell[]) => void;
}

export function TryCard({ cells, predicted: { prediction, problem }, onChange }: TryCardProps): JSX.Element {
  return (
    <Card title="Try it">
      <InputForm cells={cells} onChange={onChange} />
      {prediction && (
        <div class="columns prediction">
          <div class="stack">
            <h3>Probabilities</h3>
            <ProbabilityBars ranking={prediction.ranking} />
          </div>
          <div class="stack">
            <h3>Reasons for {prediction.label}</h3>
            <ReasonList prediction={prediction} />
          </div>
        </div>
      )}
      <Notices problem={problem} />
    </Card>
  );
}
