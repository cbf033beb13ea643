import { dot, link, type PlotOptions, ruleY } from "@observablehq/plot";
import { groups, max } from "d3-array";
import type { JSX } from "preact";
import type { Moment } from "../../../../sdk/index.ts";
import { Card } from "../../components/card.tsx";
import { Chart } from "../../components/chart.tsx";
import { rowIndex, rowPlot } from "../../components/row-plot.ts";
import { brief, percent } from "../../format.ts";
import type { Answered } from "../../hooks/use-answer.ts";

function change({ level, before, achieved }: Moment): string {
  const write = (value: number | null): string => (value === null ? "none" : (level ? percent : brief)(value));
  return `${write(before)} to ${write(achieved)}`;
}

/** One margin, on a scale that it shares with `all`. */
function sharesPlot(moments: Moment[], all: Moment[], width: number): PlotOptions {
  const y = rowIndex;
  const largest = max(all, ({ before, achieved }) => Math.max(before ?? 0, achieved ?? 0));
  return rowPlot({
    width,
    rows: moments.map((moment) => ({ name: String(moment.level), value: change(moment) })),
    alignWith: all.map(({ level }) => String(level)),
    valueWidth: 112,
    x: { domain: [0, largest], inset: 8 },
    marks: [
      ruleY(moments, { y, stroke: "var(--line)" }),
      link(moments, { y, x1: "before", x2: "achieved", stroke: "var(--neutral)", strokeWidth: 2 }),
      dot(moments, { y, x: "before", r: 4.5, fill: "var(--surface)", stroke: "var(--neutral)", strokeWidth: 2 }),
      dot(moments, { y, x: "achieved", r: 5.5, fill: "var(--accent)" }),
    ],
  });
}

export function BeforeAfterCard({
  latest,
  outdated,
}: {
  latest: Answered<"reweight">;
  outdated: boolean;
}): JSX.Element {
  const { request, answer } = latest;
  const shares = answer.moments.filter(({ level }) => level);
  const names = (request.constraints ?? []).map((constraint) => constraint.shares ?? constraint.mean);
  const legend = (
    <p class="legend">
      <span class="hollow">Before</span>
      <span>After</span>
    </p>
  );
  return (
    <Card title="Before and after" aside={legend} outdated={outdated}>
      {groups(answer.moments, ({ constraint }) => Number(constraint)).map(([index, moments]) =>
        moments[0].level ? (
          <div key={index}>
            <h3>{names[index]}</h3>
            <Chart
              label={moments.map((moment) => `${moment.level}: ${change(moment)}`).join(", ")}
              of={answer}
              options={(width) => sharesPlot(moments, shares, width)}
            />
          </div>
        ) : (
          <div key={index} class="mean-change">
            <h3>Mean of {names[index]}</h3>
            <span>{change(moments[0])}</span>
          </div>
        ),
      )}
    </Card>
  );
}
