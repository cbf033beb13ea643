import type { JSX } from "preact";

export interface Figure {
  name: string;
  value: string;
  /** Follows the value in smaller type. */
  unit?: string;
}

/** The few numbers that sum up an answer. */
export function Figures({ figures }: { figures: Figure[] }): JSX.Element {
  return (
    <dl class="figures">
      {figures.map(({ name, value, unit }) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            {value} {unit && <small>{unit}</small>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
