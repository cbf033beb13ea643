import type { JSX } from "preact";
import { Card } from "../../components/card.tsx";
import { Notices } from "../../components/notices.tsx";
import { issueAt } from "../../engine/problem.ts";
import type { Asking } from "../../hooks/use-answer.ts";
import { ConstraintEditor } from "./constraint-editor.tsx";
import { type Columns, type ConstraintDraft, newConstraint } from "./draft.ts";

interface ConstraintsCardProps {
  outcomes: Columns;
  drafts: ConstraintDraft[];
  solving: Asking<"solve">;
  onChange: (drafts: ConstraintDraft[]) => void;
}

export function ConstraintsCard({ outcomes, drafts, solving, onChange }: ConstraintsCardProps): JSX.Element {
  const { latest, problem } = solving;
  const add = (
    <button type="button" class="quiet" onClick={() => onChange([...drafts, newConstraint(outcomes)])}>
      Add constraint
    </button>
  );
  return (
    <Card title="Constraints" aside={add}>
      {drafts.length === 0 && <p class="hint">With nothing known, every outcome is equally likely.</p>}
      {drafts.map((draft, index) => (
        <ConstraintEditor
          key={index}
          name={`Constraint ${index + 1}`}
          outcomes={outcomes}
          draft={draft}
          moment={problem ? undefined : latest?.answer.moments[index]}
          issue={issueAt(problem, `constraints.${index}`)}
          onChange={(changed) => onChange(drafts.with(index, changed))}
          onRemove={() => onChange(drafts.toSpliced(index, 1))}
        />
      ))}
      <Notices problem={problem} warnings={latest?.answer.warnings} />
    </Card>
  );
}
