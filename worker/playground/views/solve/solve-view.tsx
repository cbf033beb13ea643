import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Choice } from "../../components/choice.tsx";
import { View } from "../../components/view.tsx";
import { useAnswer } from "../../hooks/use-answer.ts";
import { ConstraintsCard } from "./constraints-card.tsx";
import { DistributionCard } from "./distribution-card.tsx";
import { columnsOf, solveRequest } from "./draft.ts";
import { EXAMPLES, type Example, type ExampleName } from "./examples.ts";
import { OutcomesCard } from "./outcomes-card.tsx";

const EXAMPLE_NAMES = Object.keys(EXAMPLES) as ExampleName[];

export function SolveView(): JSX.Element {
  const [draft, setDraft] = useState<Example>(EXAMPLES.Menu);
  const { grid, constraints } = draft;
  const outcomes = useMemo(() => columnsOf(grid), [grid]);
  const request = useMemo(() => solveRequest(outcomes, constraints), [outcomes, constraints]);
  const solving = useAnswer("solve", request);

  return (
    <View
      layout="solve"
      title="The distribution that assumes the least"
      lede="Say what can happen and what you know. Of all the distributions that agree, this one has the most entropy. Drag a target to see it move."
      inputs={
        <>
          <Choice
            label="Example"
            options={EXAMPLE_NAMES}
            value={EXAMPLE_NAMES.find((name) => EXAMPLES[name] === draft)}
            onChange={(name) => setDraft(EXAMPLES[name])}
          />
          <ConstraintsCard
            outcomes={outcomes}
            drafts={constraints}
            solving={solving}
            onChange={(changed) => setDraft({ grid, constraints: changed })}
          />
          <OutcomesCard grid={grid} onChange={(changed) => setDraft({ grid: changed, constraints })} />
        </>
      }
      results={<DistributionCard solving={solving} />}
      calls={[{ operation: "solve", request, name: "answer", print: ["probabilities"] }]}
    />
  );
}
