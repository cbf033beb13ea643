// A dataset's name points at a file, which never changes. A file lives while the name points at it or it is pinned.
//   datasets/NAME            the pointer
//   files/NAME/FILE          the CSV
//   pins/NAME/HOLDER/FILE    held by a job that reads the file, or by the upload that is about to publish it
import type { DatasetInfo } from "../../sdk/contracts/jobs.ts";
import { quote } from "../../shared/phrases.ts";
import { HttpProblem } from "../http/problem.ts";
import { deleteKeys, deleteUnder, listAll, listPage } from "./prefix.ts";
import { putUnlessRaced, untilUnraced } from "./replace.ts";

export interface DatasetFile extends DatasetInfo {
  file: string;
}

const POINTERS = "datasets/";
const UPLOAD = "upload-";
/** No request lasts this long, so an older pin of an upload was left by one that died. */
const UPLOAD_PIN_MS = 24 * 3600 * 1000;

export function fileKey({ name, file }: { name: string; file: string }): string {
  return `files/${name}/${file}`;
}

export async function findDataset(bucket: R2Bucket, name: string): Promise<DatasetFile | undefined> {
  const pointer = await bucket.head(POINTERS + name);
  return pointer ? targetOf(pointer.customMetadata) : undefined;
}

export function noSuchDataset(name: string): HttpProblem {
  return new HttpProblem("not_found", `There is no dataset ${quote(name)}. Upload it with PUT /v1/datasets/${name}.`);
}

/** A page of names in order, from the one after `after`. */
export async function listDatasets(
  bucket: R2Bucket,
  after?: string,
): Promise<{ found: DatasetFile[]; cursor?: string }> {
  const { page, cursor } = await listPage(bucket, POINTERS, after);
  return { found: page.map(targetOf), cursor };
}

/** Has `write` make the file, and points the name at it once it is whole. */
export async function storeDataset(
  bucket: R2Bucket,
  { name, file }: { name: string; file: string },
  write: (key: string) => Promise<R2Object>,
): Promise<DatasetFile> {
  const holder = UPLOAD + crypto.randomUUID();
  await bucket.put(`pins/${name}/${holder}/${file}`, "");
  try {
    const { size } = await write(fileKey({ name, file }));
    const dataset = { name, file, bytes: size, created: new Date().toISOString() };
    await putInTurn(bucket, POINTERS + name, { dataset: JSON.stringify(dataset) });
    return dataset;
  } finally {
    await unpin(bucket, name, holder);
  }
}

/** False where there was nothing to delete. */
export async function deleteDataset(bucket: R2Bucket, name: string): Promise<boolean> {
  const existed = (await findDataset(bucket, name)) !== undefined;
  if (existed) await bucket.delete(POINTERS + name);
  await collect(bucket, name);
  return existed;
}

/** The dataset as it is now, kept until `unpin`. A pin holds if the name still points at its file afterwards. */
export async function pin(bucket: R2Bucket, name: string, holder: string): Promise<DatasetFile | undefined> {
  for (let pinned: string | undefined; ; ) {
    const dataset = await findDataset(bucket, name);
    if (dataset === undefined || dataset.file === pinned) return dataset;
    await putInTurn(bucket, `pins/${name}/${holder}/${dataset.file}`);
    pinned = dataset.file;
  }
}

export async function unpin(bucket: R2Bucket, name: string, holder: string): Promise<void> {
  await deleteUnder(bucket, `pins/${name}/${holder}/`);
  await collect(bucket, name);
}

/**
 * Deletes the files of a name that nothing needs. The order of the reads makes that safe without a lock. An upload
 * unpins after it writes the pointer, so its file shows in the first pins or the pointer. A job pins before it checks
 * the pointer, so its file shows in the pointer or the second pins.
 */
async function collect(bucket: R2Bucket, name: string): Promise<void> {
  const files = await listAll(bucket, `files/${name}/`);
  const firstPins = await listAll(bucket, `pins/${name}/`);
  const current = await findDataset(bucket, name);
  const secondPins = await listAll(bucket, `pins/${name}/`);
  const needed = new Set([...firstPins, ...secondPins].filter((held) => !isAbandoned(held)).map(fileOf));
  const unneeded = files.filter((object) => fileOf(object) !== current?.file && !needed.has(fileOf(object)));
  const keys = [...unneeded, ...secondPins.filter(isAbandoned)].map(({ key }) => key);
  await deleteKeys(bucket, keys);
}

function isAbandoned({ key, uploaded }: R2Object): boolean {
  return key.split("/")[2].startsWith(UPLOAD) && Date.now() - uploaded.getTime() > UPLOAD_PIN_MS;
}

function fileOf({ key }: R2Object): string {
  return key.slice(key.lastIndexOf("/") + 1);
}

function targetOf(pointer: Record<string, string> = {}): DatasetFile {
  return JSON.parse(pointer.dataset);
}

function putInTurn(bucket: R2Bucket, key: string, customMetadata?: Record<string, string>): Promise<R2Object> {
  return untilUnraced(async () => (await putUnlessRaced(bucket, key, "", { customMetadata })) ?? undefined);
}
