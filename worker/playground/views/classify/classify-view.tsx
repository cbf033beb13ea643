import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { FitRequest, TableDescription, TrainReport } from "../../../../sdk/local.ts";
import type { Call } from "../../code/call.ts";
import { cellValue } from "../../columns.ts";
import { SourceCard } from "../../components/source-card.tsx";
import { View } from "../../components/view.tsx";
import { derivedName } from "../../download.ts";
import { usePrediction } from "../../hooks/use-prediction.ts";
import { useResetState } from "../../hooks/use-reset-state.ts";
import { useSource } from "../../hooks/use-source.ts";
import { SampleFile } from "../../samples/sample-file.ts";
import type { InputCell } from "./input-form.tsx";
import { KeepCard } from "./keep-card.tsx";
import { ScoresCard } from "./scores-card.tsx";
import { firstSetup, fitRequest } from "./setup.ts";
import { SetupCard } from "./setup-card.tsx";
import { TryCard } from "./try-card.tsx";
import { useTraining } from "./use-training.ts";

const SAMPLE_MESSAGE = "The parcel came late and the lamp is scratched";

/** A field for each column that the model reads, filled in from the file. */
function firstCells(table: TableDescription, report: TrainReport, isSample: boolean): InputCell[] {
  const kinds = new Map(Object.entries(report.columns));
  return table.columns.flatMap((column) => {
    const kind = kinds.get(column.name) ?? "ignore";
    const text = isSample && kind === "text" ? SAMPLE_MESSAGE : (column.example ?? "");
    return kind === "ignore" ? [] : [{ column, kind, text }];
  });
}

function callsOf(train: FitRequest, input: object | undefined): Call[] {
  const saveAs = derivedName(train.data as File, "-trained.json");
  const training: Call = { operation: "train", request: train, name: "trained", print: ["report.validation"], saveAs };
  const request = { train, inputs: [input], explain: true };
  return input ? [training, { operation: "classify", request, name: "answer", print: ["predictions[0]"] }] : [training];
}

export function ClassifyView(): JSX.Element {
  const source = useSource("tickets.csv");
  const { file, table } = source;
  const isSample = file?.data instanceof SampleFile;
  const [setup, setSetup] = useResetState(table, () => table && firstSetup(table));
  const draft = useMemo(() => file && setup && fitRequest(file, setup), [file, setup]);
  const training = useTraining(draft, isSample);
  const trained = training.latest?.answer;

  const [cells, setCells] = useResetState(trained, () =>
    table && trained ? firstCells(table, trained.report, isSample) : [],
  );
  const input = useMemo(
    () => Object.fromEntries(cells.map(({ column, text }) => [column.name, cellValue(text)])),
    [cells],
  );
  const predicted = usePrediction(trained?.model, input);

  return (
    <View
      layout="file"
      title="Train a classifier on a table"
      lede="Numbers, categories and text go in as they are. Out come probabilities that you can check, with the reasons behind them."
      inputs={
        <>
          <SourceCard source={source} about="Simulated support messages, model-labelled." />
          {table && setup && (
            <SetupCard columns={table.columns} setup={setup} training={training} onChange={setSetup} />
          )}
        </>
      }
      results={
        file && trained ? (
          <>
            <TryCard cells={cells} predicted={predicted} onChange={setCells} />
            {trained.report.validation && <ScoresCard scores={trained.report.validation} />}
            <KeepCard model={trained.model} source={file.data} />
          </>
        ) : (
          <p class="empty">{training.busy ? "Training…" : "Pick the label and train, and the model appears here."}</p>
        )
      }
      calls={draft ? callsOf(draft, trained && input) : []}
    />
  );
}
