/** A call of the API that the screen reflects, to be written out as code. A table in it may be a File. */
export interface Call {
  operation: "solve" | "reweight" | "train" | "classify" | "evaluate";
  request: object;
  /** The variable that takes the answer, and the parts of it to print. */
  name: string;
  print: string[];
  /** Where curl saves an answer that is too long to read. A name in .csv asks for CSV. */
  saveAs?: string;
}

/** The request's entries. Those of `train`, which holds a file, go under dotted keys, as a form has them. */
export function formEntries(request: object, prefix = ""): [string, unknown][] {
  return Object.entries(request).flatMap(([key, value]): [string, unknown][] => {
    if (value === undefined) return [];
    return key === "train" ? formEntries(value, `${prefix}${key}.`) : [[prefix + key, value]];
  });
}

/** The one file that a view's calls read, if any. */
export function fileOf(calls: readonly Call[]): File | undefined {
  const values = calls.flatMap(({ request }) => formEntries(request).map(([, value]) => value));
  return values.find((value) => value instanceof File);
}
