import type { JSX } from "preact";
import type { ColumnDescription } from "../../../../sdk/local.ts";
import { Field } from "../../components/field.tsx";
import { Select } from "../../components/select.tsx";
import type { Kind } from "./setup.ts";

export interface InputCell {
  column: ColumnDescription;
  kind: Kind;
  text: string;
}

function CellInput({ cell, onChange }: { cell: InputCell; onChange: (text: string) => void }): JSX.Element {
  const { column, kind, text } = cell;
  if (kind === "category" && column.distinct === column.levels.length) {
    const levels = column.levels.map(({ level }) => [level, level] as const);
    return <Select options={[...levels, ["", "(missing)"]]} value={text} onChange={onChange} />;
  }
  if (kind === "text") {
    return <textarea rows={2} value={text} onInput={({ currentTarget }) => onChange(currentTarget.value)} />;
  }
  return <input value={text} onInput={({ currentTarget }) => onChange(currentTarget.value)} />;
}

export function InputForm({
  cells,
  onChange,
}: {
  cells: InputCell[];
  onChange: (cells: InputCell[]) => void;
}): JSX.Element {
  return (
    <div class="input-form">
      {cells.map((cell, index) => (
        <Field key={cell.column.name} name={cell.column.name}>
          <CellInput cell={cell} onChange={(text) => onChange(cells.with(index, { ...cell, text }))} />
        </Field>
      ))}
    </div>
  );
}
