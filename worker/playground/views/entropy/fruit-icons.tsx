import type { JSX } from "preact";
import type { Fruit } from "../../samples/reaches.ts";

const GRAPES = [
  [-15, -10],
  [0, -10],
  [15, -10],
  [-8, 3],
  [8, 3],
  [0, 16],
];

/** Each fruit, drawn round the origin. */
export const FRUIT_ICONS: Record<Fruit, JSX.Element> = {
  apple: (
    <>
      <path
        fill="var(--apple)"
        d="M0-13c8-6 22-4 22 13 0 13-8 25-16 24-4-1-8-1-12 0-8 1-16-11-16-24 0-17 14-19 22-13z"
      />
      <path fill="var(--leaf)" d="M0-16c0-7 4-11 12-11 0 7-5 11-12 11z" />
    </>
  ),
  banana: (
    <g transform="translate(-1 -2) scale(1.08)">
      <path fill="var(--banana)" d="M12-18c-2 16-14 25-36 22l-2 5c22 22 58 2 45-27z" />
      <path fill="var(--leaf)" d="M12-18l-1-6h6l2 6z" />
    </g>
  ),
  grapes: (
    <>
      {GRAPES.map(([x, y]) => (
        <circle key={`${x} ${y}`} fill="var(--grapes)" cx={x} cy={y} r="7.3" />
      ))}
      <path fill="var(--leaf)" d="M0-18c0-7 4-11 12-11 0 7-5 11-12 11z" />
    </>
  ),
};
