import type { JSX } from "preact";
import { Card } from "../../components/card.tsx";
import { Figures } from "../../components/figures.tsx";
import { Notices } from "../../components/notices.tsx";
import type { Problem } from "../../engine/problem.ts";
import { fixed } from "../../format.ts";
import { FRUIT_NAMES } from "../../samples/reaches.ts";
import { FruitBars } from "./fruit-bars.tsx";
import { ReachTable } from "./reach-table.tsx";
import type { Hand } from "./use-hand.ts";

interface ReachCardProps {
  hand: Hand;
  belief?: number[];
  entropy?: number;
  problem?: Problem;
}

export function ReachCard({ hand, belief, entropy, problem }: ReachCardProps): JSX.Element {
  const buttons = (
    <div class="row">
      <span class="hint">Simulate</span>
      {FRUIT_NAMES.map((fruit) => (
        <button
          key={fruit}
          type="button"
          aria-label={`Simulate a reach for the ${fruit}`}
          onClick={() => hand.reachFor(fruit)}
        >
          {fruit}
        </button>
      ))}
    </div>
  );
  return (
    <Card title="Which fruit?" aside={buttons}>
      <ReachTable hand={hand} belief={belief} />
      <Notices problem={problem} />
      {belief && entropy !== undefined && (
        <div class="belief">
          <FruitBars probabilities={belief} />
          <Figures figures={[{ name: "Entropy", value: fixed(entropy), unit: "nats" }]} />
        </div>
      )}
      <p class="hint">
        Move the pointer, a finger or the arrow keys towards a fruit. The classifier was trained in this browser, on
        simulated reaches that were cut short.
      </p>
    </Card>
  );
}
