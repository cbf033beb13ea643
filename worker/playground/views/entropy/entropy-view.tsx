import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { FitRequest } from "../../../../sdk/index.ts";
import type { Call } from "../../code/call.ts";
import { View } from "../../components/view.tsx";
import { useAnswer } from "../../hooks/use-answer.ts";
import { usePrediction } from "../../hooks/use-prediction.ts";
import { useSource } from "../../hooks/use-source.ts";
import { FRUIT_NAMES, pathFeatures } from "../../samples/reaches.ts";
import { LossesCard, RIVALS } from "./losses-card.tsx";
import { ReachCard } from "./reach-card.tsx";
import { useHand } from "./use-hand.ts";

const LOSS_CALLS = RIVALS.map(
  (request, index): Call => ({
    operation: "evaluate",
    request,
    name: "ab"[index],
    print: ["meanEntropy", "crossEntropy"],
  }),
);

function beliefCall(train: FitRequest, input: object): Call {
  return { operation: "classify", request: { train, inputs: [input] }, name: "belief", print: ["predictions[0]"] };
}

export function EntropyView(): JSX.Element {
  const source = useSource("reaches.csv");
  const train = useMemo(() => source.file && { ...source.file, label: "goal" }, [source.file]);
  const training = useAnswer("train", train);

  const hand = useHand();
  const input = useMemo(() => pathFeatures(hand.path), [hand.path]);
  const { prediction, problem } = usePrediction(training.latest?.answer.model, input);
  const belief =
    prediction && FRUIT_NAMES.map((fruit) => prediction.ranking.find(({ label }) => label === fruit)?.probability ?? 0);

  return (
    <View
      layout="entropy"
      title="Entropy and cross entropy"
      lede="Entropy measures how unsure a prediction is. Cross entropy measures how surprised it is by the truth. Being less unsure is not always being more right."
      inputs={
        <ReachCard
          hand={hand}
          belief={belief}
          entropy={prediction?.entropy}
          problem={source.problem ?? training.problem ?? problem}
        />
      }
      results={<LossesCard />}
      calls={train ? [beliefCall(train, input), ...LOSS_CALLS] : LOSS_CALLS}
    />
  );
}
