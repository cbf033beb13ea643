import type { JSX } from "preact";
import { plural } from "../../../shared/phrases.ts";
import type { Source } from "../hooks/use-source.ts";
import { SampleFile } from "../samples/sample-file.ts";
import { Card } from "./card.tsx";
import { CsvOptionsForm } from "./csv-options.tsx";
import { FileDrop } from "./file-drop.tsx";
import { Notices } from "./notices.tsx";

function sizeOf({ table, problem }: Source): string {
  if (table) return `${plural(table.rows, "row")}, ${plural(table.columns.length, "column")}`;
  return problem ? "Not read" : "Reading…";
}

/** The file in use, and the way to open another. `about` describes the sample. */
export function SourceCard({ source, about }: { source: Source; about: string }): JSX.Element {
  const { file, problem, open, openSample } = source;
  const isOwn = file && !(file.data instanceof SampleFile);
  const back = isOwn && (
    <button type="button" class="quiet" onClick={openSample}>
      Back to the sample
    </button>
  );
  return (
    <Card title="Data" aside={back}>
      <FileDrop onFile={(data) => open({ data })}>
        <span role="status">
          <strong>{file?.data.name}</strong> <span class="hint">{sizeOf(source)}</span>
        </span>
        <span class="invitation">Drop a CSV here, or choose one</span>
      </FileDrop>
      <Notices problem={problem} />
      <p class="hint">{!isOwn && about} Your own file is read in this browser, and is not uploaded.</p>
      {isOwn && <CsvOptionsForm csv={file.csv} onChange={(csv) => open({ data: file.data, csv })} />}
    </Card>
  );
}
