// Writes and lists stored models. Reading one goes through the cache.
import {
  bytesKey,
  HISTORIES,
  type History,
  historyKey,
  type ModelInfo,
  NO_HISTORY,
  readHistory,
  versionIn,
} from "./history.ts";
import { modelCache } from "./model-cache.ts";
import { deleteKeys, listPage } from "./prefix.ts";
import { receiptFor } from "./receipts.ts";
import { putUnlessRaced, replace, untilUnraced } from "./replace.ts";

export interface NewModel {
  name: string;
  bytes: Uint8Array;
  /** Left out, it stays as it is. */
  public?: boolean;
  /** Saves with the same id store one version between them, and all return its number. */
  id?: string;
  /** An Idempotency-Key, whose receipt then gives the id. */
  once?: string;
}

export async function saveModel(bucket: R2Bucket, model: NewModel): Promise<number> {
  const { name, bytes } = model;
  const id = model.id ?? (await receiptFor(bucket, model.once, "model", name, String(model.public), bytes));
  const numberIn = ({ versions }: History): number => versions.findIndex((version) => version.id === id) + 1;
  const earlier = (model.id ?? model.once) === undefined ? 0 : numberIn(await readHistory(bucket, name));
  if (earlier > 0) return earlier;

  await untilUnraced(() => putUnlessRaced(bucket, bytesKey(name, id), bytes));
  const history = await changeHistory(bucket, name, (held) => {
    if (numberIn(held) > 0) return held;
    const versions = [...held.versions, { id, created: new Date().toISOString() }];
    return { versions, deleted: held.deleted, public: model.public ?? held.public };
  });
  // A racing repeat stored it, and it was deleted, before these bytes were written.
  if (numberIn(history) <= history.deleted) await bucket.delete(bytesKey(name, id));
  return numberIn(history);
}

/** False where there was nothing to delete. Bytes that an interrupted delete left behind go too. */
export async function deleteModel(bucket: R2Bucket, name: string): Promise<boolean> {
  if ((await bucket.head(historyKey(name))) === null) return false;
  let existed = false;
  const { versions } = await changeHistory(bucket, name, (held) => {
    existed = held.deleted < held.versions.length;
    return existed ? { versions: held.versions, deleted: held.versions.length, public: false } : held;
  });
  await deleteKeys(
    bucket,
    versions.map(({ id }) => bytesKey(name, id)),
  );
  return existed;
}

/** A page of names in order, from the one after `after`. The cursor is the last name looked at. */
export async function listModels(bucket: R2Bucket, after?: string): Promise<{ models: ModelInfo[]; cursor?: string }> {
  const { page, cursor } = await listPage(bucket, HISTORIES, after);
  const models = page.flatMap(({ latest }) => (latest ? JSON.parse(latest) : []));
  return models.length === 0 && cursor !== undefined ? listModels(bucket, cursor) : { models, cursor };
}

async function changeHistory(bucket: R2Bucket, name: string, change: (held: History) => History): Promise<History> {
  const forList = (history: History): Record<string, string> => ({
    latest: JSON.stringify(versionIn(history, name)?.info) ?? "",
  });
  try {
    return await replace<History>(bucket, historyKey(name), (held) => change(held ?? NO_HISTORY), forList);
  } finally {
    modelCache.forget(name);
  }
}
