import type { JSX } from "preact";

interface SelectProps<Value> {
  /** Needed outside a Field. */
  label?: string;
  /** Each value with the words for it. */
  options: readonly (readonly [Value, string])[];
  value: Value;
  onChange: (value: Value) => void;
}

export function Select<Value>({ label, options, value, onChange }: SelectProps<Value>): JSX.Element {
  return (
    <select
      aria-label={label}
      value={options.findIndex(([option]) => option === value)}
      onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex][0])}
    >
      {options.map(([, words], index) => (
        <option key={index} value={index}>
          {words}
        </option>
      ))}
    </select>
  );
}
