import type { ComponentChildren, JSX } from "preact";
import type { Call } from "../code/call.ts";
import { CodePanel } from "./code-panel.tsx";

interface ViewProps {
  /** Picks the arrangement of the three areas. */
  layout: "solve" | "file" | "entropy";
  title: string;
  lede: string;
  inputs: ComponentChildren;
  results: ComponentChildren;
  calls: Call[];
}

/** The frame of every view: what goes in, what comes out, and the code that does the same. */
export function View({ layout, title, lede, inputs, results, calls }: ViewProps): JSX.Element {
  return (
    <article class={`view ${layout}-layout`}>
      <header>
        <h1>{title}</h1>
        <p>{lede}</p>
      </header>
      <div class="inputs">{inputs}</div>
      <div class="results">{results}</div>
      {calls.length > 0 && <CodePanel calls={calls} />}
    </article>
  );
}
