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
/** Within about this distance, being at a fruit says more than heading for it. */
const CLOSE = 70;

export function distance(from: Point, to: Point): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

/** A whole reach: a quadratic Bézier curve that swerves at random on its way. */
export function simulateReach(fruit: Fruit, chance: Chance, start = START): Point[] {
  const end = { x: FRUITS[fruit].x + 14 * chance.normal(), y: FRUITS[fruit].y + 14 * chance.normal() };
  const swerve = 0.25 * distance(start, end);
  const bend = {
    x: (start.x + end.x) / 2 + swerve * chance.normal(),
    y: (start.y + end.y) / 2 + swerve * chance.normal(),
  };
  return Array.from({ length: STEPS + 1 }, (_, step) => {
    const t = step / STEPS;
    const along = (axis: keyof Point): number =>
      (1 - t) ** 2 * start[axis] + 2 * t * (1 - t) * bend[axis] + t ** 2 * end[axis];
    return { x: along("x"), y: along("y") };
  });
}

/** What the classifier sees of a partial path, for each fruit: nearness, from 0 to 1, and aim, from -1 to 1. */
export function pathFeatures(path: readonly Point[]): Record<string, number> {
  const hand = path[path.length - 1];
  const earlier = path.findLast((point) => distance(point, hand) >= HEADING_SPAN) ?? path[0];
  const heading = Math.atan2(hand.y - earlier.y, hand.x - earlier.x);
  const underWay = Math.min(1, distance(earlier, hand) / HEADING_SPAN);
  const features: Record<string, number> = {};
  for (const fruit of FRUIT_NAMES) {
    const nearness = Math.exp(-((distance(hand, FRUITS[fruit]) / CLOSE) ** 2));
    const bearing = Math.atan2(FRUITS[fruit].y - hand.y, FRUITS[fruit].x - hand.x);
    const aim = 1 - (2 / Math.PI) * Math.acos(Math.cos(bearing - heading));
    features[`near_${fruit}`] = Number(nearness.toFixed(2));
    features[`aim_${fruit}`] = Number((aim * underWay * (1 - nearness)).toFixed(2));
  }
  return features;
}

/** Reaches from all over the table, cut short at a random moment, each with the fruit that it was meant for. */
export function reachRows(): object[] {
  const chance = seededChance(3);
  return Array.from({ length: REACHES }, (_, row) => {
    const goal = FRUIT_NAMES[row % FRUIT_NAMES.length];
    const start = { x: chance.between(0, TABLE.width), y: chance.between(TABLE.height / 2, TABLE.height) };
    const seen = simulateReach(goal, chance, start).slice(0, Math.ceil(chance.between(1, STEPS)));
    return { ...pathFeatures(seen), goal };
  });
}
