import type { JSX } from "preact";
import type { EvaluateAnswer } from "../../../../sdk/index.ts";
import { Card } from "../../components/card.tsx";
import { Notices } from "../../components/notices.tsx";
import { fixed } from "../../format.ts";
import { useAnswer } from "../../hooks/use-answer.ts";
import { FRUIT_NAMES } from "../../samples/reaches.ts";
import { FruitBars } from "./fruit-bars.tsx";

/** Two predictions for a hand that is after the apple. */
export const RIVALS = [
  [0.55, 0.25, 0.2],
  [0.45, 0.44, 0.11],
].map((prediction) => ({ classes: FRUIT_NAMES, probabilities: [prediction], labels: ["apple"] }));

const LOSSES = [
  ["meanEntropy", "Entropy", "−Σ q log q"],
  ["crossEntropy", "Cross entropy", "−log q(apple)"],
] as const;

function LossTable({ scores }: { scores: EvaluateAnswer[] }): JSX.Element {
  return (
    <table class="losses">
      <thead>
        <tr>
          <th scope="col">Loss, in nats</th>
          <th scope="col">A</th>
          <th scope="col">B</th>
          <th scope="col">Prefers</th>
        </tr>
      </thead>
      <tbody>
        {LOSSES.map(([loss, name, formula]) => {
          const lower = scores[0][loss] < scores[1][loss] ? 0 : 1;
          return (
            <tr key={loss}>
              <th scope="row">
                {name}
                <div class="hint">{formula}</div>
              </th>
              {scores.map((score, index) => (
                <td key={index}>{index === lower ? <mark>{fixed(score[loss])}</mark> : fixed(score[loss])}</td>
              ))}
              <td>{"AB"[lower]}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

export function LossesCard(): JSX.Element {
  const first = useAnswer("evaluate", RIVALS[0]);
  const second = useAnswer("evaluate", RIVALS[1]);
  return (
    <Card title="Two losses disagree">
      <p>The hand is after the apple, and both predictions name it. Which is the better one?</p>
      {RIVALS.map(({ probabilities }, index) => (
        <div key={index}>
          <h3>Prediction {"AB"[index]}</h3>
          <FruitBars probabilities={probabilities[0]} />
        </div>
      ))}
      <Notices problem={first.problem ?? second.problem} />
      {first.latest && second.latest && <LossTable scores={[first.latest.answer, second.latest.answer]} />}
      <p>
        Entropy rewards B for ruling out the grapes, though B can hardly tell apple from banana. Cross entropy asks only
        how much probability the truth was given, so it is the loss to train on.
      </p>
    </Card>
  );
}
