// The reaching task: a hand moves over a table towards one of three fruits.
import { type Chance, seededChance } from "./chance.ts";

export interface Point {
  x: number;
  y: number;
}

export const TABLE = { width: 600, height: 380 };
export const START: Point = { x: 300, y: 345 };
export const FRUITS = { apple: { x: 105, y: 100 }, banana: { x: 300, y: 62 }, grapes: { x: 495, y: 100 } };

export type Fruit = keyof typeof FRUITS;
export const FRUIT_NAMES = Object.keys(FRUITS) as Fruit[];

const STEPS = 48;
const REACHES = 900;
/** A heading is taken over this much of the path, so that a tremor does not turn it. */
const HEADING_SPAN = 40;

export function distance(from: Point, to: Point): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

/** A whole reach: a quadratic Bézier curve that swerves at random on its way. */
export function simulateReach(fruit: Fruit, chance: Chance): Point[] {
  const end = { x: FRUITS[fruit].x + 14 * chance.normal(), y: FRUITS[fruit].y + 30 + 8 * chance.normal() };
  const bend = { x: 0.6 * START.x + 0.4 * end.x + 75 * chance.normal(), y: chance.between(170, 270) };
  return Array.from({ length: STEPS + 1 }, (_, step) => {
    const t = step / STEPS;
    const along = (axis: keyof Point): number =>
      (1 - t) ** 2 * START[axis] + 2 * t * (1 - t) * bend[axis] + t ** 2 * end[axis];
    return { x: along("x"), y: along("y") };
  });
}

/** What the classifier sees of a partial path: how far each fruit is, and by how many degrees the hand would miss it. */
export function pathFeatures(path: readonly Point[]): Record<string, number> {
  const hand = path[path.length - 1];
  const earlier = path.findLast((point) => distance(point, hand) >= HEADING_SPAN) ?? path[0];
  const moved = distance(earlier, hand) > 0;
  const heading = Math.atan2(hand.y - earlier.y, hand.x - earlier.x);
  const features: Record<string, number> = {};
  for (const fruit of FRUIT_NAMES) {
    const bearing = Math.atan2(FRUITS[fruit].y - hand.y, FRUITS[fruit].x - hand.x);
    features[`${fruit}_distance`] = Math.round(distance(hand, FRUITS[fruit]));
    features[`${fruit}_angle`] = moved ? Math.round((Math.acos(Math.cos(bearing - heading)) * 180) / Math.PI) : 0;
  }
  return features;
}

/** Reaches cut short at a random moment, each with the fruit that it was meant for. */
export function reachRows(): object[] {
  const chance = seededChance(3);
  return Array.from({ length: REACHES }, (_, row) => {
    const goal = FRUIT_NAMES[row % FRUIT_NAMES.length];
    const seen = simulateReach(goal, chance).slice(0, Math.ceil(chance.between(1, STEPS)));
    return { ...pathFeatures(seen), goal };
  });
}
