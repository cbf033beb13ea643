import { sum } from "d3-array";
import type { JSX } from "preact";
import type { Issue } from "../../../../sdk/index.ts";
import { figure, plural } from "../../../../shared/phrases.ts";
import { Choice } from "../../components/choice.tsx";
import { Notices } from "../../components/notices.tsx";
import { NumberInput } from "../../components/number-input.tsx";
import type { Problem } from "../../engine/problem.ts";
import { brief, percent } from "../../format.ts";
import { canHaveShares, type Margin } from "./plan.ts";

interface MarginEditorProps {
  margin: Margin;
  issue?: Issue;
  problem?: Problem;
  onChange: (margin: Margin) => void;
}

function LevelRows({ margin, onChange }: MarginEditorProps): JSX.Element {
  const { column, levels } = margin;
  return (
    <>
      {levels.map((entry, index) => (
        <tr key={entry.level}>
          <th scope="row">{entry.level}</th>
          <td>{percent(entry.share)}</td>
          <td>
            <NumberInput
              label={`Target for ${column.name} ${entry.level}, in percent`}
              value={entry.target}
              onChange={(target) => onChange({ ...margin, levels: levels.with(index, { ...entry, target }) })}
            />
          </td>
        </tr>
      ))}
    </>
  );
}

function MeanRow({ margin, onChange }: MarginEditorProps): JSX.Element {
  const { name, numbers } = margin.column;
  return (
    <tr>
      <th scope="row">Mean</th>
      <td>{numbers && brief(numbers.mean)}</td>
      <td>
        <NumberInput
          label={`Target for the mean of ${name}`}
          value={margin.mean}
          onChange={(mean) => onChange({ ...margin, mean })}
        />
      </td>
    </tr>
  );
}

function remarks({ column, kind, levels }: Margin, issue: Issue | undefined): string[] {
  const total = figure(sum(levels, ({ target }) => target));
  return [
    kind === "Shares" && total !== "100" && `The targets sum to ${total}.`,
    issue?.attainable && `Attainable: ${brief(issue.attainable.min)} to ${brief(issue.attainable.max)}.`,
    column.missing > 0 && `Leaves out ${plural(column.missing, "row")} with no value here.`,
  ].filter((remark) => typeof remark === "string");
}

export function MarginEditor({ margin, issue, problem, onChange }: MarginEditorProps): JSX.Element {
  const { column, kind } = margin;
  const Rows = kind === "Shares" ? LevelRows : MeanRow;
  return (
    <fieldset class={issue ? "margin stack at-fault" : "margin stack"} aria-label={`Targets for ${column.name}`}>
      <table>
        <thead>
          <tr>
            <th scope="col">{column.name}</th>
            <th scope="col">Sample</th>
            <th scope="col">{kind === "Shares" ? "Target, %" : "Target"}</th>
          </tr>
        </thead>
        <tbody>
          <Rows margin={margin} onChange={onChange} />
        </tbody>
      </table>
      {column.numbers && canHaveShares(column) && (
        <Choice
          label={`What to match in ${column.name}`}
          options={["Shares", "Mean"] as const}
          value={kind}
          onChange={(chosen) => onChange({ ...margin, kind: chosen })}
        />
      )}
      {remarks(margin, issue).map((remark) => (
        <p key={remark} class="hint">
          {remark}
        </p>
      ))}
      <Notices problem={problem} />
    </fieldset>
  );
}
