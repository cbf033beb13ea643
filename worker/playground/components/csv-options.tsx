import type { JSX } from "preact";
import type { CsvOptions } from "../../../sdk/index.ts";
import { Field } from "./field.tsx";
import { NumberInput } from "./number-input.tsx";
import { Select } from "./select.tsx";

const DETECT = [undefined, "Detect"] as const;
const DELIMITERS = [DETECT, [",", "Comma"], [";", "Semicolon"], ["\t", "Tab"], ["|", "Bar"]] as const;
const DECIMALS = [DETECT, [".", "Point"], [",", "Comma"]] as const;
const ENCODINGS = [
  DETECT,
  ...[
    "utf-8",
    "utf-16le",
    "windows-1250",
    "windows-1251",
    "windows-1252",
    "shift_jis",
    "gb18030",
    "big5",
    "euc-kr",
  ].map((name) => [name, name] as const),
];

interface CsvOptionsProps {
  csv: CsvOptions | undefined;
  onChange: (csv: CsvOptions | undefined) => void;
}

/** The `csv` options, which the error for an ambiguous file asks for. */
export function CsvOptionsForm({ csv = {}, onChange }: CsvOptionsProps): JSX.Element {
  const set = (change: CsvOptions): void => {
    const options = { ...csv, ...change };
    onChange(Object.values(options).some((value) => value !== undefined) ? options : undefined);
  };
  return (
    <details>
      <summary>CSV options</summary>
      <div class="pair">
        <Field name="Delimiter">
          <Select<string | undefined>
            options={DELIMITERS}
            value={csv.delimiter}
            onChange={(delimiter) => set({ delimiter })}
          />
        </Field>
        <Field name="Decimal mark">
          <Select options={DECIMALS} value={csv.decimal} onChange={(decimal) => set({ decimal })} />
        </Field>
        <Field name="Encoding">
          <Select options={ENCODINGS} value={csv.encoding} onChange={(encoding) => set({ encoding })} />
        </Field>
        <Field name="Header row">
          <NumberInput placeholder="Detect" value={csv.headerRow} onChange={(headerRow) => set({ headerRow })} />
        </Field>
      </div>
    </details>
  );
}
