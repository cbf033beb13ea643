import type { JSX } from "preact";
import type { ColumnDescription } from "../../../../sdk/local.ts";
import { Card } from "../../components/card.tsx";
import { Field } from "../../components/field.tsx";
import { Notices } from "../../components/notices.tsx";
import { Select } from "../../components/select.tsx";
import type { Kind, Setup } from "./setup.ts";
import { TrainingProgress } from "./training-progress.tsx";
import type { Training } from "./use-training.ts";

const KINDS = (["number", "category", "text", "ignore"] as const).map((kind) => [kind, kind] as const);

interface SetupProps {
  columns: ColumnDescription[];
  setup: Setup;
  training: Training;
  onChange: (setup: Setup) => void;
}

function FeatureKinds({ columns, setup, training, onChange }: SetupProps): JSX.Element {
  const inferred = new Map(Object.entries(training.latest?.answer.report.columns ?? {}));
  const setKind = (name: string, kind: Kind | undefined): void => {
    const kinds = new Map(setup.kinds);
    if (kind) kinds.set(name, kind);
    else kinds.delete(name);
    onChange({ ...setup, kinds });
  };
  const auto = (name: string): string =>
    inferred.has(name) && !setup.kinds.has(name) ? `${inferred.get(name)} (auto)` : "auto";
  return (
    <div class="field">
      <span>From these columns</span>
      <div class="features">
        {columns
          .filter(({ name }) => name !== setup.label)
          .map(({ name }) => (
            <div key={name}>
              <span>{name}</span>
              <Select
                label={`Kind of ${name}`}
                options={[[undefined, auto(name)], ...KINDS]}
                value={setup.kinds.get(name)}
                onChange={(kind) => setKind(name, kind)}
              />
            </div>
          ))}
      </div>
    </div>
  );
}

export function SetupCard(props: SetupProps): JSX.Element {
  const { columns, setup, training, onChange } = props;
  const { busy, latest } = training;
  const button = (
    <button type="button" class={busy || latest ? "" : "primary"} onClick={busy ? training.cancel : training.start}>
      {busy ? "Cancel" : latest ? "Train again" : "Train"}
    </button>
  );
  return (
    <Card title="Training" aside={button}>
      {busy && <TrainingProgress key={setup} progress={training.progress} />}
      <Notices problem={training.problem} warnings={latest?.answer.warnings} />
      <Field name="Label to predict">
        <Select
          options={columns.map(({ name }) => [name, name] as const)}
          value={setup.label}
          onChange={(label) => onChange({ ...setup, label })}
        />
      </Field>
      <FeatureKinds {...props} />
    </Card>
  );
}
