// A name's history: one small object that says which versions exist and who may use them. It changes only by
// compare-and-swap, after the bytes that it points to are whole, and it outlives a delete so that no number comes again.
import type * as z from "zod";
import type { modelInfo } from "../../sdk/contracts/stored.ts";

export type ModelInfo = z.output<typeof modelInfo>;

export interface History {
  /** Version n is at n - 1. `id` names its bytes. */
  versions: { id: string; created: string }[];
  /** Versions up to this one are deleted. */
  deleted: number;
  public: boolean;
}

export const NO_HISTORY: History = { versions: [], deleted: 0, public: false };

export const HISTORIES = "models/names/";

export function historyKey(name: string): string {
  return HISTORIES + name;
}

export function bytesKey(name: string, id: string): string {
  return `models/bytes/${name}/${id}`;
}

export async function readHistory(bucket: R2Bucket, name: string): Promise<History> {
  return (await (await bucket.get(historyKey(name)))?.json<History>()) ?? NO_HISTORY;
}

export interface Version {
  info: ModelInfo;
  /** Where its bytes are. */
  key: string;
}

/** That version, or else the latest, if it exists and is not deleted. */
export function versionIn(history: History, name: string, version = history.versions.length): Version | undefined {
  if (version <= history.deleted || version > history.versions.length) return undefined;
  const { id, created } = history.versions[version - 1];
  return { info: { name, version, public: history.public, created }, key: bytesKey(name, id) };
}
