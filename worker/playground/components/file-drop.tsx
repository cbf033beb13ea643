import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

interface FileDropProps {
  onFile: (file: File) => void;
  children: ComponentChildren;
}

/** Opens the file picker, and takes a file dropped anywhere on the page while it is in view. */
export function FileDrop({ onFile, children }: FileDropProps): JSX.Element {
  const zone = useRef<HTMLLabelElement>(null);
  const [receiving, setReceiving] = useState(false);

  useEffect(() => {
    const follow = (event: DragEvent): void => {
      if (!zone.current?.offsetParent || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setReceiving(event.type === "dragover");
      const [file] = event.dataTransfer.files;
      if (event.type === "drop" && file) onFile(file);
    };
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, follow, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [onFile]);

  return (
    <label class={receiving ? "drop receiving" : "drop"} ref={zone}>
      <input
        class="cover"
        type="file"
        accept=".csv,.tsv,.txt,text/csv"
        title=""
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) onFile(file);
          // So that the same file can be opened again, once it has been mended.
          currentTarget.value = "";
        }}
      />
      {children}
    </label>
  );
}
