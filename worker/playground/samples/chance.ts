import { seededRandom } from "../../../shared/random.ts";

export interface Chance {
  between(low: number, high: number): number;
  happens(probability: number): boolean;
  normal(): number;
  oneOf<Item>(items: readonly Item[]): Item;
  /** A key, drawn in proportion to its value. */
  weighted<Key extends string>(odds: Record<Key, number>): Key;
}

export function seededChance(seed: number): Chance {
  const random = seededRandom(seed);
  return {
    between: (low, high) => low + (high - low) * random(),
    happens: (probability) => random() < probability,
    // Box-Muller.
    normal: () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random()),
    oneOf: (items) => items[Math.floor(random() * items.length)],
    weighted<Key extends string>(odds: Record<Key, number>): Key {
      const keys = Object.keys(odds) as Key[];
      let left = random() * keys.reduce((total, key) => total + odds[key], 0);
      for (const key of keys) {
        left -= odds[key];
        if (left < 0) return key;
      }
      return keys[0];
    },
  };
}
