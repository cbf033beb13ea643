import type { JSX } from "preact";

interface RemoveButtonProps {
  what: string;
  disabled?: boolean;
  onClick: () => void;
}

export function RemoveButton({ what, disabled, onClick }: RemoveButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class="remove"
      aria-label={`Remove ${what}`}
      disabled={disabled}
      onClick={({ currentTarget }) => {
        // The button is about to go, and the keyboard should not lose its place with it.
        currentTarget.closest("section")?.querySelector("button")?.focus({ preventScroll: true });
        onClick();
      }}
    >
      <svg viewBox="0 0 12 12" aria-hidden="true">
        <path d="M2 2l8 8M10 2l-8 8" />
      </svg>
    </button>
  );
}
