import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Progress } from "../../../../sdk/local.ts";

/** Each phase's words, and the stretch of the bar that it fills. */
const PHASES: Record<Progress["phase"], { words: string; from: number; to: number }> = {
  reading: { words: "Reading the file", from: 0.02, to: 0.08 },
  preparing: { words: "Preparing features", from: 0.08, to: 0.15 },
  tuning: { words: "Choosing the penalty on held-out rows", from: 0.15, to: 0.7 },
  fitting: { words: "Fitting all rows", from: 0.7, to: 0.95 },
  explaining: { words: "Finding the strongest features", from: 0.95, to: 1 },
  finishing: { words: "Finishing", from: 0.95, to: 1 },
};

export function TrainingProgress({ progress = { phase: "reading" } }: { progress?: Progress }): JSX.Element {
  const { words, from, to } = PHASES[progress.phase];
  // A fraction is a guess, and a later guess may be lower.
  const furthest = useRef(0);
  furthest.current = Math.max(furthest.current, from + (to - from) * (progress.fraction ?? 0));
  return (
    <div class="stack">
      <progress aria-label="Training" value={furthest.current} />
      <p class="hint">{words}…</p>
    </div>
  );
}
