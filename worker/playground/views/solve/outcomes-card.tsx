import type { JSX } from "preact";
import { Card } from "../../components/card.tsx";
import { RemoveButton } from "../../components/remove-button.tsx";
import { nextRow, type OutcomeGrid } from "./draft.ts";

interface OutcomesCardProps {
  grid: OutcomeGrid;
  onChange: (grid: OutcomeGrid) => void;
}

function Cell({
  label,
  text,
  onChange,
}: {
  label: string;
  text: string;
  onChange: (text: string) => void;
}): JSX.Element {
  return (
    <input
      aria-label={label}
      autocapitalize="off"
      spellcheck={false}
      value={text}
      onInput={({ currentTarget }) => onChange(currentTarget.value)}
    />
  );
}

function HeaderRow({ grid: { names, rows }, onChange }: OutcomesCardProps): JSX.Element {
  const remove = (column: number): void =>
    onChange({ names: names.toSpliced(column, 1), rows: rows.map((row) => row.toSpliced(column, 1)) });
  return (
    <div class="grid-row names">
      {names.map((name, column) => (
        <div key={column}>
          <Cell
            label={`Name of column ${column + 1}`}
            text={name}
            onChange={(text) => onChange({ names: names.with(column, text), rows })}
          />
          {names.length > 1 && <RemoveButton what={`column ${name}`} onClick={() => remove(column)} />}
        </div>
      ))}
    </div>
  );
}

export function OutcomesCard({ grid, onChange }: OutcomesCardProps): JSX.Element {
  const { names, rows } = grid;
  const setRows = (changed: string[][]): void => onChange({ names, rows: changed });
  const addColumn = (): void =>
    onChange({ names: [...names, `column${names.length + 1}`], rows: rows.map((row) => [...row, "0"]) });
  const buttons = (
    <div class="additions">
      <button type="button" class="quiet" onClick={() => setRows([...rows, nextRow(grid)])}>
        Add outcome
      </button>
      <button type="button" class="quiet" onClick={addColumn}>
        Add column
      </button>
    </div>
  );
  return (
    <Card title="Outcomes" aside={buttons}>
      <div class="outcome-grid">
        <HeaderRow grid={grid} onChange={onChange} />
        {rows.map((row, index) => (
          <div key={index} class="grid-row">
            {row.map((cell, column) => (
              <Cell
                key={column}
                label={`${names[column]} of outcome ${index + 1}`}
                text={cell}
                onChange={(text) => setRows(rows.with(index, row.with(column, text)))}
              />
            ))}
            <RemoveButton
              what={`outcome ${index + 1}`}
              disabled={rows.length === 1}
              onClick={() => setRows(rows.toSpliced(index, 1))}
            />
          </div>
        ))}
      </div>
    </Card>
  );
}
