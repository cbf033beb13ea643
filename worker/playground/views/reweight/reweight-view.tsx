import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { ReweightRequest } from "../../../../sdk/index.ts";
import type { Call } from "../../code/call.ts";
import { SourceCard } from "../../components/source-card.tsx";
import { View } from "../../components/view.tsx";
import { derivedName } from "../../download.ts";
import { type Asking, useAnswer } from "../../hooks/use-answer.ts";
import { useResetState } from "../../hooks/use-reset-state.ts";
import { useSource } from "../../hooks/use-source.ts";
import { SampleFile } from "../../samples/sample-file.ts";
import { BeforeAfterCard } from "./before-after-card.tsx";
import { type Plan, reweightRequest, samplePlan } from "./plan.ts";
import { TargetsCard } from "./targets-card.tsx";
import { WeightsCard } from "./weights-card.tsx";

const TYPING_PAUSE = 150;

function callOf(request: ReweightRequest): Call {
  const saveAs = derivedName(request.data as File, "-weighted.csv");
  return { operation: "reweight", request, name: "answer", print: ["weights"], saveAs };
}

function Results({ weighing: { latest, problem, busy } }: { weighing: Asking<"reweight"> }): JSX.Element {
  if (!latest)
    return <p class="empty">{busy ? "Finding the weights…" : "Set some targets, and the weights appear here."}</p>;
  const outdated = busy || problem !== undefined;
  return (
    <>
      <WeightsCard latest={latest} outdated={outdated} />
      <BeforeAfterCard latest={latest} outdated={outdated} />
    </>
  );
}

export function ReweightView(): JSX.Element {
  const source = useSource("survey.csv");
  const { file, table } = source;
  const [plan, setPlan] = useResetState<Plan>(table, () =>
    table && file?.data instanceof SampleFile ? samplePlan(table) : { margins: [] },
  );
  const request = useMemo(
    () => (file && table && plan.margins.length > 0 ? reweightRequest(file, table, plan) : undefined),
    [file, table, plan],
  );
  const weighing = useAnswer("reweight", request, { delay: TYPING_PAUSE });

  return (
    <View
      layout="file"
      title="Make a sample look like its population"
      lede="Pick columns and give the population's shares or means. Every target is met, by the weights that stay closest to those you began with."
      inputs={
        <>
          <SourceCard source={source} about="A simulated survey with too many older graduates." />
          {table && <TargetsCard columns={table.columns} plan={plan} problem={weighing.problem} onChange={setPlan} />}
        </>
      }
      results={<Results weighing={weighing} />}
      calls={request ? [callOf(request)] : []}
    />
  );
}
