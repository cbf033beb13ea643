import type { JSX } from "preact";
import type { ColumnDescription } from "../../../../sdk/local.ts";
import { Card } from "../../components/card.tsx";
import { Field } from "../../components/field.tsx";
import { Notices } from "../../components/notices.tsx";
import { NumberInput } from "../../components/number-input.tsx";
import { Select } from "../../components/select.tsx";
import { issueAt, type Problem } from "../../engine/problem.ts";
import { MarginEditor } from "./margin-editor.tsx";
import { canBeTarget, marginAsFound, type Plan } from "./plan.ts";

interface TargetsProps {
  columns: ColumnDescription[];
  plan: Plan;
  problem?: Problem;
  onChange: (plan: Plan) => void;
}

function ColumnPicker({ columns, plan, onChange }: TargetsProps): JSX.Element {
  const toggle = (column: ColumnDescription): void => {
    const others = plan.margins.filter((margin) => margin.column !== column);
    onChange({ ...plan, margins: others.length < plan.margins.length ? others : [...others, marginAsFound(column)] });
  };
  return (
    <fieldset class="chips" aria-label="Columns to match">
      {columns.map((column) => (
        <label
          key={column.name}
          title={canBeTarget(column) ? undefined : (column.fault ?? "No levels, or too many to list")}
        >
          <input
            class="cover"
            type="checkbox"
            disabled={!canBeTarget(column)}
            checked={plan.margins.some((margin) => margin.column === column)}
            onChange={() => toggle(column)}
          />
          {column.name}
        </label>
      ))}
    </fieldset>
  );
}

function WeightOptions({ columns, plan, problem, onChange }: TargetsProps): JSX.Element {
  const weights = columns.filter(({ numeric }) => numeric).map(({ name }) => [name, name] as const);
  return (
    <fieldset class={issueAt(problem, "bounds") ? "weight-options at-fault" : "weight-options"} aria-label="Weights">
      <Field name="Base weight">
        <Select
          options={[[undefined, "Equal"], ...weights]}
          value={plan.weight}
          onChange={(weight) => onChange({ ...plan, weight })}
        />
      </Field>
      <Field name="Min. ratio">
        <NumberInput placeholder="None" value={plan.min} onChange={(min) => onChange({ ...plan, min })} />
      </Field>
      <Field name="Max. ratio">
        <NumberInput placeholder="None" value={plan.max} onChange={(max) => onChange({ ...plan, max })} />
      </Field>
    </fieldset>
  );
}

export function TargetsCard(props: TargetsProps): JSX.Element {
  const { plan, problem, onChange } = props;
  const issues = plan.margins.map((_, index) => issueAt(problem, `constraints.${index}`));
  // An error goes below the last thing that it names, so that no box moves while it is being typed in.
  const errorPlace = issueAt(problem, "bounds") ? -1 : issues.findLastIndex(Boolean);
  return (
    <Card title="Targets">
      <ColumnPicker {...props} />
      {plan.margins.map((margin, index) => (
        <MarginEditor
          key={margin.column.name}
          margin={margin}
          issue={issues[index]}
          problem={index === errorPlace ? problem : undefined}
          onChange={(changed) => onChange({ ...plan, margins: plan.margins.with(index, changed) })}
        />
      ))}
      <WeightOptions {...props} />
      {errorPlace < 0 && <Notices problem={problem} />}
    </Card>
  );
}
