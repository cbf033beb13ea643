import type { JSX, TargetedSubmitEvent } from "preact";
import { Maxent, type ModelDocument, type PutModelAnswer } from "../../../../sdk/index.ts";
import { Card } from "../../components/card.tsx";
import { Field } from "../../components/field.tsx";
import { Notices } from "../../components/notices.tsx";
import { derivedName, download } from "../../download.ts";
import { type Outcome, outcomeOf } from "../../engine/problem.ts";
import { useResetState } from "../../hooks/use-reset-state.ts";

interface KeepCardProps {
  model: ModelDocument;
  source: File;
}

function store(model: ModelDocument, form: FormData): Promise<PutModelAnswer> {
  const maxent = new Maxent({ baseUrl: location.origin, apiKey: String(form.get("key")).trim() });
  return maxent.models.put(String(form.get("name")).trim(), { model });
}

export function KeepCard({ model, source }: KeepCardProps): JSX.Element {
  const [storing, setStoring] = useResetState<Partial<Outcome<PutModelAnswer>> & { busy?: true }>(model, () => ({}));
  const submit = async (event: TargetedSubmitEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    if (storing.busy) return;
    const form = new FormData(event.currentTarget);
    setStoring({ busy: true });
    setStoring(await outcomeOf(() => store(model, form)));
  };
  const save = (): void =>
    download(new Blob([JSON.stringify(model)], { type: "application/json" }), derivedName(source, "-model.json"));
  const saveButton = (
    <button type="button" onClick={save}>
      Download model
    </button>
  );
  return (
    <Card title="Keep it" aside={saveButton}>
      <form class="store-form" onSubmit={submit}>
        <Field name="Name">
          <input name="name" required autocomplete="off" autocapitalize="off" spellcheck={false} />
        </Field>
        <Field name="API key">
          <input name="key" type="password" required autocomplete="off" />
        </Field>
        <button type="submit">{storing.busy ? "Storing…" : "Store"}</button>
      </form>
      <Notices problem={storing.problem} />
      {storing.answer && (
        <p class="notice success" role="status">
          Stored as <code>{`${storing.answer.name}@${storing.answer.version}`}</code>.
        </p>
      )}
      <p class="hint">Storing sends the model to this server. It holds labels, levels and words from your file.</p>
    </Card>
  );
}
