import { axisY, dot, link, type PlotOptions, ruleY, text } from "@observablehq/plot";
import { groups, max } from "d3-array";
import type { JSX } from "preact";
import type { Moment } from "../../../../sdk/index.ts";
import { Card } from "../../components/card.tsx";
import { Chart } from "../../components/chart.tsx";
import { brief, percent, shortened } from "../../format.ts";
import type { Answered } from "../../hooks/use-answer.ts";

const ROW_HEIGHT = 26;
const CHANGE_WIDTH = 112;

function change({ level, before, achieved }: Moment): string {
  const write = (value: number | null): string => (value === null ? "none" : (level ? percent : brief)(value));
  return `${write(before)} to ${write(achieved)}`;
}

function sharesPlot(moments: Moment[], largestShare: number, width: number): PlotOptions {
  const y = ({ level }: Moment): string => String(level);
  const letters = width < 500 ? 10 : 18;
  return {
    height: moments.length * ROW_HEIGHT,
    margin: 0,
    marginLeft: 7 * letters + 8,
    marginRight: CHANGE_WIDTH,
    x: { domain: [0, largestShare], axis: null, inset: 8 },
    y: { domain: moments.map(y), padding: 0.5 },
    marks: [
      axisY({ label: null, tickSize: 0, fill: "var(--text)", tickFormat: (level) => shortened(level, letters) }),
      ruleY(moments, { y, stroke: "var(--line)" }),
      link(moments, { y, x1: "before", x2: "achieved", stroke: "var(--neutral)", strokeWidth: 2 }),
      dot(moments, { y, x: "before", r: 4.5, fill: "var(--surface)", stroke: "var(--neutral)", strokeWidth: 2 }),
      dot(moments, { y, x: "achieved", r: 5.5, fill: "var(--accent)" }),
      text(moments, { y, text: change, frameAnchor: "right", dx: CHANGE_WIDTH }),
    ],
  };
}

export function BeforeAfterCard({
  latest,
  outdated,
}: {
  latest: Answered<"reweight">;
  outdated: boolean;
}): JSX.Element {
  const { request, answer } = latest;
  const shares = answer.moments.filter(({ level }) => level).flatMap(({ before, achieved }) => [before, achieved]);
  const largestShare = max(shares, (share) => share) ?? 1;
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
              options={(width) => sharesPlot(moments, largestShare, width)}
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
