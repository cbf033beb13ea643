import type { JSX } from "preact";
import { useState } from "preact/hooks";

interface NumberInputProps {
  /** Needed outside a Field. */
  label?: string;
  /** Undefined while the box is empty. */
  value: number | undefined;
  placeholder?: string;
  onChange: (value: number | undefined) => void;
}

function numberIn(text: string): number | undefined {
  return text === "" ? undefined : Number(text);
}

export function NumberInput({ label, value, placeholder, onChange }: NumberInputProps): JSX.Element {
  // What was typed stays while it means the value, so that "2.0" can go on to "2.05".
  const [typed, setTyped] = useState("");
  return (
    <input
      type="number"
      step="any"
      aria-label={label}
      placeholder={placeholder}
      value={numberIn(typed) === value ? typed : (value ?? "")}
      onInput={({ currentTarget }) => {
        setTyped(currentTarget.value);
        onChange(numberIn(currentTarget.value));
      }}
    />
  );
}
