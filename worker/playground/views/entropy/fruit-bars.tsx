import type { JSX } from "preact";
import { ProbabilityBars } from "../../components/probability-bars.tsx";
import { FRUIT_NAMES } from "../../samples/reaches.ts";

export function FruitBars({ probabilities }: { probabilities: readonly number[] }): JSX.Element {
  const ranking = FRUIT_NAMES.map((label, index) => ({ label, probability: probabilities[index] }));
  return <ProbabilityBars ranking={ranking} colour={(fruit) => `var(--${fruit})`} />;
}
