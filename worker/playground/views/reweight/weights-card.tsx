import { axisX, axisY, gridY, type PlotOptions, rectY, ruleY } from "@observablehq/plot";
import type { JSX } from "preact";
import { count } from "../../../../shared/phrases.ts";
import { Card } from "../../components/card.tsx";
import { Chart } from "../../components/chart.tsx";
import { Figures } from "../../components/figures.tsx";
import { Notices } from "../../components/notices.tsx";
import { derivedName, download } from "../../download.ts";
import { ask } from "../../engine/ask.ts";
import type { Weighting } from "../../engine/operations.ts";
import type { Problem } from "../../engine/problem.ts";
import { brief, fixed } from "../../format.ts";
import type { Answered } from "../../hooks/use-answer.ts";
import { useResetState } from "../../hooks/use-reset-state.ts";

function histogramPlot({ histogram }: Weighting, width: number): PlotOptions {
  return {
    height: 180,
    marginTop: 26,
    marginLeft: 44,
    marginRight: 10,
    marginBottom: 38,
    x: { zero: true, nice: true },
    marks: [
      gridY({ ticks: 3 }),
      axisY({ ticks: 3, tickSize: 0, tickFormat: "~s", label: "Rows", labelArrow: false }),
      axisX({ ticks: width / 90, tickSize: 0, label: "Weight", labelArrow: false, labelAnchor: "center" }),
      rectY(histogram, { x1: "from", x2: "to", y: "rows", fill: "var(--accent)", insetLeft: 1, insetRight: 1 }),
      ruleY([0], { stroke: "var(--edge)" }),
    ],
  };
}

export function WeightsCard({ latest, outdated }: { latest: Answered<"reweight">; outdated: boolean }): JSX.Element {
  const { request, answer } = latest;
  const [saving, setSaving] = useResetState<{ busy?: boolean; problem?: Problem }>(request, () => ({}));
  const save = async (): Promise<void> => {
    if (saving.busy) return;
    setSaving({ busy: true });
    const { answer: csv, problem } = (await ask("reweightFile", request)) ?? {};
    if (csv) download(csv, derivedName(request.data as File, "-weighted.csv"));
    setSaving({ problem });
  };
  const button = (
    <button type="button" class="primary" disabled={outdated} onClick={save}>
      {saving.busy ? "Writing…" : "Download CSV"}
    </button>
  );
  const spread = `${brief(answer.lightest, 3)} to ${brief(answer.heaviest, 3)}`;
  return (
    <Card title="Weights" aside={button} outdated={outdated}>
      <Figures
        figures={[
          { name: "Effective size", value: count(answer.effectiveSampleSize), unit: `of ${count(answer.rows)}` },
          { name: "Design effect", value: fixed(answer.designEffect, 2) },
          { name: "Spread", value: spread },
        ]}
      />
      <Chart
        label={`A histogram of the weights, which run from ${spread}`}
        of={answer}
        options={(width) => histogramPlot(answer, width)}
      />
      <Notices problem={saving.problem} warnings={answer.warnings} />
    </Card>
  );
}
