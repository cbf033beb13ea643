import type { JSX } from "preact";
import { useId } from "preact/hooks";

interface ChoiceProps<Option> {
  label: string;
  options: readonly Option[];
  value: Option | undefined;
  onChange: (option: Option) => void;
}

/** A few options side by side. They are radio buttons, so the arrow keys move between them. */
export function Choice<Option extends string>({ label, options, value, onChange }: ChoiceProps<Option>): JSX.Element {
  const name = useId();
  return (
    <div class="choice" role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label key={option}>
          <input class="cover" type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {option}
        </label>
      ))}
    </div>
  );
}
