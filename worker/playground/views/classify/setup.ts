// What the Classify view's form holds, and the request that it stands for.
import type { FitRequest, TableDescription, TrainReport } from "../../../../sdk/local.ts";
import type { FileRequest } from "../../hooks/use-source.ts";

export type Kind = TrainReport["columns"][string];

export interface Setup {
  label: string;
  /** The kinds that the visitor has set. The rest are inferred. */
  kinds: Map<string, Kind>;
}

const USUAL_LABEL = /^(label|class|target|category|intent|y)$/i;

/** Guesses the label: by its name, else the last column of a few words, else the last of a few values. */
export function firstSetup({ columns, rows }: TableDescription): Setup {
  const few = columns.filter(({ distinct, levels }) => distinct > 1 && distinct <= Math.min(levels.length, rows / 2));
  const guess =
    columns.find(({ name }) => USUAL_LABEL.test(name)) ??
    few.findLast(({ numeric }) => !numeric) ??
    few.at(-1) ??
    columns[columns.length - 1];
  return { label: guess.name, kinds: new Map() };
}

export function fitRequest(file: FileRequest, { label, kinds }: Setup): FitRequest {
  const set = [...kinds].filter(([name]) => name !== label);
  return { ...file, label, columns: set.length > 0 ? Object.fromEntries(set) : undefined };
}
