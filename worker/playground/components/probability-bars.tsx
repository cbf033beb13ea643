import { barX } from "@observablehq/plot";
import type { JSX } from "preact";
import { percent } from "../format.ts";
import { Chart } from "./chart.tsx";
import { rowIndex, rowPlot } from "./row-plot.ts";

interface ProbabilityBarsProps {
  ranking: readonly { label: string; probability: number }[];
  /** A bar's colour. By default the first stands out. */
  colour?: (label: string, index: number) => string;
}

const BAR = { y: rowIndex, r: 4, insetTop: 6, insetBottom: 6 };

function firstStandsOut(_label: string, index: number): string {
  return index === 0 ? "var(--accent)" : "var(--neutral)";
}

/** One bar for each class, on a track that stands for certainty. */
export function ProbabilityBars({ ranking, colour = firstStandsOut }: ProbabilityBarsProps): JSX.Element {
  const rows = ranking.map(({ label, probability }) => ({ name: label, value: percent(probability) }));
  const words = rows.map(({ name, value }) => `${name} ${value}`).join(", ");
  const marks = [
    barX(ranking, { ...BAR, x: 1, fill: "var(--sunken)" }),
    barX(ranking, { ...BAR, x: "probability", fill: ({ label }, index) => colour(label, index) }),
  ];
  return <Chart label={words} of={words} options={(width) => rowPlot({ width, rows, valueWidth: 54, marks })} />;
}
