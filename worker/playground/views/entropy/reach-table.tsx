import type { JSX, TargetedPointerEvent } from "preact";
import { FRUIT_NAMES, FRUITS, type Point, START, TABLE } from "../../samples/reaches.ts";
import { FRUIT_ICONS } from "./fruit-icons.tsx";
import type { Hand } from "./use-hand.ts";

const STEP = 14;
const KEY_STEPS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -STEP, y: 0 },
  ArrowRight: { x: STEP, y: 0 },
  ArrowUp: { x: 0, y: -STEP },
  ArrowDown: { x: 0, y: STEP },
};

/** A fruit's halo grows from just round it, as the belief in it goes from 0 to 1. */
const HALO = { least: 33, growth: 25 };

function pointOf({ currentTarget, clientX, clientY }: TargetedPointerEvent<HTMLElement>): Point {
  const { left, top, width } = currentTarget.getBoundingClientRect();
  const scale = TABLE.width / width;
  return { x: (clientX - left) * scale, y: (clientY - top) * scale };
}

/** The table top. `belief` has a probability for each fruit. */
export function ReachTable({ hand, belief }: { hand: Hand; belief?: number[] }): JSX.Element {
  const tip = hand.path[hand.path.length - 1];
  const press = (event: KeyboardEvent): void => {
    const step = KEY_STEPS[event.key];
    if (step) hand.moveBy(step);
    else if (event.key === "Home") hand.place();
    else return;
    event.preventDefault();
  };
  return (
    <div
      class="reach-table"
      role="application"
      aria-label="A table with an apple on the left, a banana ahead and grapes on the right. Arrow keys move the hand, and Home takes it back."
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys.
      tabIndex={0}
      onKeyDown={press}
      onPointerEnter={(event) => hand.place(pointOf(event))}
      onPointerMove={(event) => hand.moveTo(pointOf(event))}
    >
      <svg viewBox={`0 0 ${TABLE.width} ${TABLE.height}`} aria-hidden="true">
        {FRUIT_NAMES.map((fruit, index) => (
          <g key={fruit} transform={`translate(${FRUITS[fruit].x} ${FRUITS[fruit].y})`}>
            <circle class="halo" fill={`var(--${fruit})`} r={HALO.least + HALO.growth * (belief?.[index] ?? 0)} />
            {FRUIT_ICONS[fruit]}
          </g>
        ))}
        <circle class="start" cx={START.x} cy={START.y} r="14" />
        <polyline class="trail" points={hand.path.map(({ x, y }) => `${x},${y}`).join(" ")} />
        <circle class="hand" cx={tip.x} cy={tip.y} r="9" />
      </svg>
    </div>
  );
}
