import { useEffect, useRef, useState } from "preact/hooks";
import { seededChance } from "../../samples/chance.ts";
import { distance, type Fruit, type Point, START, simulateReach, TABLE } from "../../samples/reaches.ts";

export interface Hand {
  /** Where it has lately been. The last point is where it is. */
  path: Point[];
  /** Lifts the hand and sets it down. */
  place: (point?: Point) => void;
  moveTo: (point: Point) => void;
  moveBy: (step: Point) => void;
  /** Plays a simulated reach. */
  reachFor: (fruit: Fruit) => void;
}

/** How far back the trail goes. */
const TRAIL_LENGTH = 420;
const STEP_MILLISECONDS = 35;

const chance = seededChance(5);
const FIRST_PATH = simulateReach("apple", chance).slice(0, 20);

function onTable({ x, y }: Point): Point {
  return { x: Math.min(Math.max(x, 0), TABLE.width), y: Math.min(Math.max(y, 0), TABLE.height) };
}

function extended(path: Point[], point: Point): Point[] {
  const trail = [...path, onTable(point)];
  let first = trail.length - 1;
  for (let length = 0; first > 0 && length < TRAIL_LENGTH; first--) length += distance(trail[first - 1], trail[first]);
  return trail.slice(first);
}

export function useHand(): Hand {
  const [path, setPath] = useState(FIRST_PATH);
  const playing = useRef<ReturnType<typeof setInterval>>(undefined);
  const stop = (): void => clearInterval(playing.current);
  const takeOver = (change: (path: Point[]) => Point[]): void => {
    stop();
    setPath(change);
  };
  useEffect(() => stop, []);

  return {
    path,
    place: (point = START) => takeOver(() => [onTable(point)]),
    moveTo: (point) => takeOver((before) => extended(before, point)),
    moveBy: (step) =>
      takeOver((before) => {
        const { x, y } = before[before.length - 1];
        return extended(before, { x: x + step.x, y: y + step.y });
      }),
    reachFor(fruit) {
      const reach = simulateReach(fruit, chance);
      let shown = 1;
      takeOver(() => [START]);
      playing.current = setInterval(() => {
        setPath(reach.slice(0, ++shown));
        if (shown === reach.length) stop();
      }, STEP_MILLISECONDS);
    },
  };
}
