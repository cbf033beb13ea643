import { axisX, axisY, barY, gridY, type PlotOptions, ruleY, text } from "@observablehq/plot";
import type { JSX } from "preact";
import type { SolveAnswer } from "../../../../sdk/index.ts";
import { Card } from "../../components/card.tsx";
import { Chart } from "../../components/chart.tsx";
import { rowIndex } from "../../components/row-plot.ts";
import { fixed, percent, shortened } from "../../format.ts";
import type { Asking } from "../../hooks/use-answer.ts";
import { type Columns, labelsOf } from "./draft.ts";

const AXIS_WIDTH = 40;
const WIDEST_BAR = 96;
/** The room that a bar needs to carry its percentage. */
const LABEL_WIDTH = 42;

function distributionPlot(labels: string[], probabilities: number[], width: number): PlotOptions {
  const uniform = 1 / probabilities.length;
  const room = (width - AXIS_WIDTH) * uniform;
  const bar = { x: rowIndex, y: (probability: number): number => probability };
  const top = Math.min(1, Math.max(1.6 * uniform, 1.1 * Math.max(...probabilities)));
  return {
    height: width < 500 ? 170 : 280,
    marginLeft: AXIS_WIDTH,
    marginRight: 0,
    marginBottom: 24,
    x: { type: "band", padding: Math.max(0.18, 1 - WIDEST_BAR / room), paddingOuter: 0.2 },
    y: { domain: [0, top] },
    marks: [
      gridY({ ticks: 4 }),
      axisY({ ticks: 4, tickSize: 0, label: null, tickFormat: "~%" }),
      axisX({
        tickSize: 0,
        fill: "var(--text)",
        tickFormat: (index) => shortened(labels[index], room - 4),
      }),
      ruleY([uniform], { stroke: "var(--text)", strokeDasharray: "3 4", strokeOpacity: 0.6 }),
      barY(probabilities, { ...bar, fill: "var(--accent)", ry1: 4 }),
      room >= LABEL_WIDTH
        ? text(probabilities, {
            ...bar,
            text: percent,
            dy: -10,
            fill: "var(--text)",
            stroke: "var(--surface)",
            strokeWidth: 6,
          })
        : null,
    ],
  };
}

function EntropyMeter({ answer: { entropy, maxEntropy, probabilities } }: { answer: SolveAnswer }): JSX.Element {
  return (
    <div class="stack">
      <dl class="figures entropy-figures">
        <div>
          <dt>Entropy</dt>
          <dd>
            {fixed(entropy)} <small>bits</small>
          </dd>
        </div>
        <div>
          <dt>
            Upper bound, log<sub>2</sub> {probabilities.length}
          </dt>
          <dd>
            {fixed(maxEntropy)} <small>bits</small>
          </dd>
        </div>
      </dl>
      <progress aria-hidden="true" value={maxEntropy > 0 ? entropy / maxEntropy : 1} />
    </div>
  );
}

export function DistributionCard({ solving: { latest, problem } }: { solving: Asking<"solve"> }): JSX.Element {
  const aside = problem ? (
    <span class="no-answer">No answer; this was the last</span>
  ) : (
    <p class="legend">
      <span class="dashed">Uniform</span>
    </p>
  );
  const labels = latest ? labelsOf(latest.request.outcomes as Columns) : [];
  const probabilities = latest?.answer.probabilities ?? [];
  return (
    <Card title="Distribution" aside={aside} outdated={problem !== undefined}>
      {latest && (
        <>
          <Chart
            label={probabilities.map((probability, index) => `${labels[index]} ${percent(probability)}`).join(", ")}
            of={latest}
            options={(width) => distributionPlot(labels, probabilities, width)}
          />
          <EntropyMeter answer={latest.answer} />
        </>
      )}
    </Card>
  );
}
