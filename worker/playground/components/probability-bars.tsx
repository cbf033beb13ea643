import { axisY, barX, text } from "@observablehq/plot";
import type { JSX } from "preact";
import { percent, shortened } from "../format.ts";
import { Chart } from "./chart.tsx";

interface ProbabilityBarsProps {
  ranking: readonly { label: string; probability: number }[];
  /** A bar's colour. By default the first stands out. */
  colour?: (label: string, index: number) => string;
}

const ROW_HEIGHT = 28;
const LETTER_WIDTH = 7;

function firstStandsOut(_label: string, index: number): string {
  return index === 0 ? "var(--accent)" : "var(--neutral)";
}

/** One bar for each class, on a track that stands for certainty. */
export function ProbabilityBars({ ranking, colour = firstStandsOut }: ProbabilityBarsProps): JSX.Element {
  const longest = Math.max(...ranking.map(({ label }) => label.length));
  const bar = { y: "label", r: 4, insetTop: 6, insetBottom: 6 };
  return (
    <Chart
      label={ranking.map(({ label, probability }) => `${label} ${percent(probability)}`).join(", ")}
      options={(width) => {
        const letters = Math.min(longest, Math.floor((0.4 * width) / LETTER_WIDTH));
        return {
          height: ranking.length * ROW_HEIGHT,
          margin: 0,
          marginLeft: letters * LETTER_WIDTH + 14,
          marginRight: 54,
          x: { domain: [0, 1], axis: null },
          y: { domain: ranking.map(({ label }) => label), padding: 0 },
          color: { type: "identity" },
          marks: [
            axisY({ label: null, tickSize: 0, fill: "var(--text)", tickFormat: (label) => shortened(label, letters) }),
            barX(ranking, { ...bar, x: 1, fill: "var(--sunken)" }),
            barX(ranking, { ...bar, x: "probability", fill: ({ label }, index) => colour(label, index) }),
            text(ranking, {
              y: "label",
              text: ({ probability }) => percent(probability),
              frameAnchor: "right",
              dx: 54,
              fill: "var(--text)",
            }),
          ],
        };
      }}
    />
  );
}
