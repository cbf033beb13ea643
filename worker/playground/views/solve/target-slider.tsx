import { nice, tickStep } from "d3-array";
import type { JSX } from "preact";
import { brief } from "../../format.ts";
import type { Span } from "./use-span.ts";

interface TargetSliderProps {
  label: string;
  span: Span | undefined;
  /** In a conflict, the stretch of the track that the other constraints allow. */
  attainable?: Span;
  value: number | undefined;
  onChange: (value: number) => void;
}

const STEPS = 120;

export function TargetSlider({ label, span, attainable, value, onChange }: TargetSliderProps): JSX.Element {
  const usable = span !== undefined && span.max > span.min;
  const [min, max] = usable ? nice(span.min, span.max, STEPS) : [0, 1];
  const along = (point: number): string => `${(100 * (point - min)) / (max - min)}%`;
  return (
    <div class="slider">
      <span>{usable && brief(min)}</span>
      <div>
        <svg aria-hidden="true">
          <line x1="0" x2="100%" />
          {usable && attainable && <line class="attainable" x1={along(attainable.min)} x2={along(attainable.max)} />}
        </svg>
        <input
          type="range"
          aria-label={label}
          disabled={!usable}
          min={min}
          max={max}
          step={tickStep(min, max, STEPS)}
          value={value ?? min}
          onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
        />
      </div>
      <span>{usable && brief(max)}</span>
    </div>
  );
}
