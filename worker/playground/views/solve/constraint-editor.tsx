import type { JSX } from "preact";
import type { Issue, Moment } from "../../../../sdk/index.ts";
import { NumberInput } from "../../components/number-input.tsx";
import { RemoveButton } from "../../components/remove-button.tsx";
import { Select } from "../../components/select.tsx";
import { brief } from "../../format.ts";
import type { Columns, ConstraintDraft } from "./draft.ts";
import { TargetSlider } from "./target-slider.tsx";
import { useSpan } from "./use-span.ts";

const KINDS = [
  ["mean", "Mean of"],
  ["probability", "Probability of"],
  ["variance", "Variance of"],
] as const;

const RELATIONS = [
  ["equals", "equals"],
  ["min", "is at least"],
  ["max", "is at most"],
] as const;

interface ConstraintEditorProps {
  name: string;
  outcomes: Columns;
  draft: ConstraintDraft;
  moment?: Moment;
  issue?: Issue;
  onChange: (draft: ConstraintDraft) => void;
  onRemove: () => void;
}

/** Shows what rounding leaves of a zero, such as 3e-17, as 0. */
function withoutNoise(value: number): string {
  return brief(Number(value.toFixed(12)));
}

function remark(moment: Moment | undefined, issue: Issue | undefined): string {
  if (issue?.attainable) return `Attainable: ${brief(issue.attainable.min)} to ${brief(issue.attainable.max)}`;
  if (!moment || moment.achieved === null) return "";
  return `Achieved ${withoutNoise(moment.achieved)}, with multiplier ${withoutNoise(moment.multiplier)}`;
}

export function ConstraintEditor(props: ConstraintEditorProps): JSX.Element {
  const { name, outcomes, draft, moment, issue, onChange, onRemove } = props;
  const span = useSpan(outcomes, draft);
  const set = (change: Partial<ConstraintDraft>): void => onChange({ ...draft, ...change });
  return (
    <fieldset class={issue ? "constraint at-fault" : "constraint"} aria-label={name}>
      <Select label="Quantity" options={KINDS} value={draft.kind} onChange={(kind) => set({ kind })} />
      <input
        class="expression"
        aria-label="Expression"
        aria-invalid={issue !== undefined}
        autocapitalize="off"
        spellcheck={false}
        value={draft.expression}
        onInput={({ currentTarget }) => set({ expression: currentTarget.value })}
      />
      <RemoveButton what={name.toLowerCase()} onClick={onRemove} />
      <Select label="Relation" options={RELATIONS} value={draft.relation} onChange={(relation) => set({ relation })} />
      <NumberInput label="Target" value={draft.target} onChange={(target) => set({ target })} />
      <TargetSlider
        label="Drag the target"
        span={span}
        attainable={issue?.attainable}
        value={draft.target}
        onChange={(target) => set({ target })}
      />
      <p class="hint">{remark(moment, issue)}</p>
    </fieldset>
  );
}
