import { type PlotOptions, plot } from "@observablehq/plot";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface ChartProps {
  /** Says in words what the chart shows, for those who cannot see it. */
  label: string;
  /** What it shows. It is drawn again only when this is a new value. */
  of: unknown;
  options: (width: number) => PlotOptions;
}

/** An Observable Plot chart, as wide as its place. */
export function Chart({ label, of, options }: ChartProps): JSX.Element {
  const place = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);

  useLayoutEffect(() => {
    const element = place.current as HTMLDivElement;
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    setWidth(element.clientWidth);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (width === 0) return;
    const svg = plot({ width, ...options(width) });
    // The content security policy allows no inline sheet; charts.css stands in for Plot's.
    svg.querySelector("style")?.remove();
    svg.setAttribute("aria-hidden", "true");
    place.current?.replaceChildren(svg);
  }, [width, of]);

  return <div class="chart" role="img" aria-label={label} ref={place} />;
}
