import type { ComponentChildren, JSX } from "preact";

/** A control under its name. */
export function Field({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child.
    <label class="field">
      <span>{name}</span>
      {children}
    </label>
  );
}
