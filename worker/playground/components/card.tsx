import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";

interface CardProps {
  title: string;
  /** Sits opposite the title: a button, or a short remark. */
  aside?: ComponentChildren;
  /** Fades the content, which answers inputs that have since changed. */
  outdated?: boolean;
  children: ComponentChildren;
}

export function Card({ title, aside, outdated, children }: CardProps): JSX.Element {
  const id = useId();
  return (
    <section class="card" aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        {aside}
      </header>
      <div class={outdated ? "card-body outdated" : "card-body"}>{children}</div>
    </section>
  );
}
