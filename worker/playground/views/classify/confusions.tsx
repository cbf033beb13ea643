import { axisX, axisY, cell, type PlotOptions, text } from "@observablehq/plot";
import type { JSX } from "preact";
import type { Scores } from "../../../../sdk/local.ts";
import { count } from "../../../../shared/phrases.ts";
import { Chart } from "../../components/chart.tsx";
import { shortened } from "../../format.ts";

/** With more classes than this a matrix cannot be read, and the commonest mistakes are listed. */
const MOST_CLASSES = 6;
const MOST_LISTED = 7;
/** Light enough for the count to be read on it. */
const DEEPEST_TINT = 0.4;

interface MatrixCell {
  label: string;
  predicted: string;
  rows: number;
  /** Of its true class. */
  share: number;
}

function matrixOf({ byClass, confusions }: Scores): MatrixCell[] {
  return byClass.flatMap(({ label, rows: total, recall }) =>
    byClass.map(({ label: predicted }) => {
      const mistake = confusions.find((confusion) => confusion.label === label && confusion.predicted === predicted);
      const rows = label === predicted ? Math.round(total * (recall ?? 0)) : (mistake?.rows ?? 0);
      return { label, predicted, rows, share: rows / (total || 1) };
    }),
  );
}

function matrixPlot(scores: Scores, width: number): PlotOptions {
  const domain = scores.byClass.map(({ label }) => label);
  const marginLeft = 88;
  const cellWidth = (width - marginLeft) / domain.length;
  const cells = matrixOf(scores);
  const place = { x: "predicted", y: "label" };
  const axis = { tickSize: 0, labelAnchor: "center" } as const;
  return {
    height: 230,
    marginTop: 6,
    marginLeft,
    marginRight: 0,
    marginBottom: 40,
    padding: 0,
    x: { type: "band", domain },
    y: { type: "band", domain },
    color: { type: "identity" },
    marks: [
      axisX({ ...axis, label: "Predicted", tickFormat: (label) => shortened(label, cellWidth) }),
      axisY({ ...axis, label: "True", tickFormat: (label) => shortened(label, 62) }),
      cell(cells, { ...place, inset: 1, r: 4, fill: "var(--page)" }),
      cell(cells, {
        ...place,
        inset: 1,
        r: 4,
        fill: ({ label, predicted }) => (label === predicted ? "var(--accent)" : "var(--danger)"),
        fillOpacity: ({ share }) => DEEPEST_TINT * Math.sqrt(share),
      }),
      text(cells, { ...place, filter: "rows", text: ({ rows }) => count(rows), fill: "var(--text)" }),
    ],
  };
}

export function Confusions({ scores }: { scores: Scores }): JSX.Element {
  const commonest = scores.confusions.slice(0, MOST_LISTED);
  if (scores.byClass.length <= MOST_CLASSES) {
    const words = commonest.map(({ label, predicted, rows }) => `${label} taken for ${predicted}: ${rows}`);
    return (
      <Chart
        label={`Confusion matrix. ${words.join(", ")}`}
        of={scores}
        options={(width) => matrixPlot(scores, width)}
      />
    );
  }
  if (commonest.length === 0) return <p class="hint">No held-out row was mistaken.</p>;
  return (
    <table class="mistakes">
      <thead>
        <tr>
          <th scope="col">True</th>
          <th scope="col">Predicted</th>
          <th scope="col">Rows</th>
        </tr>
      </thead>
      <tbody>
        {commonest.map(({ label, predicted, rows }, index) => (
          <tr key={index}>
            <td title={label}>{label}</td>
            <td title={predicted}>{predicted}</td>
            <td>{count(rows)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
