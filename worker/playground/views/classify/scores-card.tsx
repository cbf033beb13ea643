import { axisX, axisY, dot, gridY, line, type PlotOptions } from "@observablehq/plot";
import type { JSX } from "preact";
import type { Scores } from "../../../../sdk/local.ts";
import { plural } from "../../../../shared/phrases.ts";
import { Card } from "../../components/card.tsx";
import { Chart } from "../../components/chart.tsx";
import { Figures } from "../../components/figures.tsx";
import { fixed, percent } from "../../format.ts";
import { Confusions } from "./confusions.tsx";

/** A calibrated model's dots lie on the diagonal. A dot's area is its number of rows. */
function calibrationPlot({ calibration }: Scores): PlotOptions {
  const axis = { ticks: [0, 0.5, 1], tickSize: 0, tickFormat: "%", labelArrow: false, labelAnchor: "center" } as const;
  return {
    height: 230,
    marginTop: 10,
    marginLeft: 54,
    marginRight: 16,
    marginBottom: 40,
    x: { domain: [0, 1] },
    y: { domain: [0, 1] },
    r: { range: [2, 10] },
    marks: [
      gridY([0, 0.5, 1]),
      axisX({ ...axis, label: "Confidence" }),
      axisY({ ...axis, label: "Accuracy" }),
      line([0, 1], {
        x: (end) => end,
        y: (end) => end,
        stroke: "var(--neutral)",
        strokeDasharray: "3 4",
        strokeWidth: 1,
      }),
      dot(calibration, { x: "confidence", y: "accuracy", r: "rows", fill: "var(--accent)" }),
    ],
  };
}

export function ScoresCard({ scores }: { scores: Scores }): JSX.Element {
  const bins = scores.calibration.map((bin) => `${percent(bin.accuracy)} right at ${percent(bin.confidence)}`);
  return (
    <Card title="Scores" aside={<span class="hint">On {plural(scores.rows, "held-out row")}</span>}>
      <Figures
        figures={[
          { name: "Accuracy", value: percent(scores.accuracy) },
          { name: "Cross entropy", value: fixed(scores.crossEntropy), unit: "nats" },
          { name: "Calibration error", value: percent(scores.calibrationError) },
        ]}
      />
      <div class="columns">
        <div class="stack">
          <h3>Confusions</h3>
          <Confusions scores={scores} />
        </div>
        <div class="stack">
          <h3>Calibration</h3>
          <Chart label={`Calibration: ${bins.join(", ")}`} of={scores} options={() => calibrationPlot(scores)} />
        </div>
      </div>
    </Card>
  );
}
