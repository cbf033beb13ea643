import { useEffect, useState } from "preact/hooks";
import type { CsvOptions, TableDescription } from "../../../sdk/local.ts";
import { type Problem, problemFrom } from "../engine/problem.ts";
import { SampleFile, type SampleName } from "../samples/sample-file.ts";
import { useAnswer } from "./use-answer.ts";

/** The part of a request that names a file. */
export interface FileRequest {
  data: File;
  csv?: CsvOptions;
}

export interface Source {
  file?: FileRequest;
  /** Present once this very file has been read. */
  table?: TableDescription;
  problem?: Problem;
  open: (file: FileRequest) => void;
  openSample: () => void;
}

/** The file that a view works on: a sample at first, then whichever the visitor opens. */
export function useSource(sample: SampleName): Source {
  const [opened, open] = useState<FileRequest>();
  const [fallback, setFallback] = useState<{ file?: FileRequest; problem?: Problem }>({});

  useEffect(() => {
    SampleFile.load(sample).then(
      (data) => setFallback({ file: { data } }),
      (error) => setFallback({ problem: problemFrom(error) }),
    );
  }, [sample]);

  const file = opened ?? fallback.file;
  const { latest, problem, busy } = useAnswer("describeTable", file);
  return {
    file,
    table: busy || problem ? undefined : latest?.answer,
    problem: file ? (busy ? undefined : problem) : fallback.problem,
    open,
    openSample: () => open(undefined),
  };
}
