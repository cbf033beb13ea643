import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Call, fileOf } from "../code/call.ts";
import { curlCode } from "../code/curl.ts";
import { clientCode, localCode } from "../code/script.ts";
import { SampleFile } from "../samples/sample-file.ts";
import { Card } from "./card.tsx";
import { Choice } from "./choice.tsx";

const WRITERS = { curl: curlCode, SDK: clientCode, Local: localCode };
type Language = keyof typeof WRITERS;

const QUOTED = /("(?:[^"\\\n]|\\.)*")/;

function tinted(code: string): (string | JSX.Element)[] {
  return code.split(QUOTED).map((piece, index, pieces) => {
    const isKey = pieces[index + 1]?.startsWith(":");
    return index % 2 === 1 && !isKey ? <span class="string">{piece}</span> : piece;
  });
}

export function CodePanel({ calls }: { calls: Call[] }): JSX.Element {
  const [language, setLanguage] = useState<Language>("curl");
  const [copied, setCopied] = useState("");
  const code = WRITERS[language](calls, location.origin);
  const file = fileOf(calls);
  const copy = (): Promise<void> => navigator.clipboard.writeText(code).then(() => setCopied(code));

  const controls = (
    <div class="row">
      <Choice label="Language" options={Object.keys(WRITERS) as Language[]} value={language} onChange={setLanguage} />
      {isSecureContext && (
        <button type="button" class="copy" aria-live="polite" onClick={copy}>
          {copied === code ? "Copied" : "Copy"}
        </button>
      )}
    </div>
  );
  return (
    <div class="code">
      <Card title="Code" aside={controls}>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
        <pre tabIndex={0}>
          <code>{tinted(code)}</code>
        </pre>
        {file && !(file instanceof SampleFile) && (
          <p class="hint">
            Run it in the folder that holds {file.name}.
            {language !== "Local" && " It uploads the file, and a large one needs the key."}
          </p>
        )}
      </Card>
    </div>
  );
}
