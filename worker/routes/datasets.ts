import { Hono } from "hono";
import * as z from "zod";
import { completeUploadRequest, type DatasetInfo, MOST_PARTS } from "../../sdk/contracts/jobs.ts";
import { named, paged } from "../../sdk/contracts/stored.ts";
import { validate } from "../../sdk/contracts/validate.ts";
import { invalid } from "../../shared/refusal.ts";
import type { App } from "../env.ts";
import type { Call } from "../http/call.ts";
import { type CsvUpload, receiveCsv } from "../http/csv-upload.ts";
import { route } from "../http/route.ts";
import {
  type DatasetFile,
  deleteDataset,
  findDataset,
  listDatasets,
  noSuchDataset,
  storeDataset,
} from "../storage/datasets.ts";
import { actOnce, hexOf, keyReused } from "../storage/receipts.ts";
import {
  abortUpload,
  completeUpload,
  putPart,
  SMALLEST_PART_BYTES,
  startUpload,
  uploadStream,
} from "../storage/uploads.ts";

/** The part being filled, the one being sent, and one not yet collected. */
const PARTS_HELD = 3;

const inUpload = named.extend({ upload: z.string() });
const atPart = inUpload.extend({ part: z.coerce.number().int().min(1).max(MOST_PARTS) });

export const datasetRoutes: App = new Hono();

datasetRoutes.get(
  "/v1/datasets",
  route("key", async (call) => {
    const { found, cursor } = await listDatasets(call.env.STORE, validate(paged, call.context.req.query()).cursor);
    return call.json({ datasets: found.map(infoOf), cursor, warnings: [] });
  }),
);

datasetRoutes.get(
  "/v1/datasets/:name",
  route("key", async (call) => {
    const { name } = validate(named, call.context.req.param());
    const dataset = await findDataset(call.env.STORE, name);
    if (!dataset) throw noSuchDataset(name);
    return call.json({ ...infoOf(dataset), warnings: [] });
  }),
);

datasetRoutes.put(
  "/v1/datasets/:name",
  route("key", async (call) => {
    const { name } = validate(named, call.context.req.param());
    const digesting = new crypto.DigestStream("SHA-256");
    const store = (upload: CsvUpload): Promise<DatasetInfo> => storeOnce(call, name, upload, digesting.digest);
    return call.json({ ...(await receiveCsv(call.request, store, digesting.getWriter())), warnings: [] });
  }),
);

datasetRoutes.delete(
  "/v1/datasets/:name",
  route("key", async (call) => {
    const { name } = validate(named, call.context.req.param());
    if (!(await deleteDataset(call.env.STORE, name))) throw noSuchDataset(name);
    return call.json({ name, warnings: [] });
  }),
);

datasetRoutes.post(
  "/v1/datasets/:name/uploads",
  route("key", (call) => {
    const { name } = validate(named, call.context.req.param());
    return answerOnce(call, ["upload", name], async () => ({ upload: await startUpload(call.env.STORE, name) }));
  }),
);

datasetRoutes.put(
  "/v1/datasets/:name/uploads/:upload/parts/:part",
  route("key", async (call) => {
    const { part, ...at } = validate(atPart, call.context.req.param());
    const stored = await receiveCsv(call.request, ({ body, hasLength }) => {
      if (!hasLength) throw invalid("", "A part needs a Content-Length.");
      return putPart(call.env.STORE, at, part, body);
    });
    return call.json({ ...stored, warnings: [] });
  }),
);

datasetRoutes.post(
  "/v1/datasets/:name/uploads/:upload/complete",
  route("key", async (call) => {
    const at = validate(inUpload, call.context.req.param());
    const { parts } = await call.read(completeUploadRequest);
    return answerOnce(call, ["complete", at.name, at.upload], async () =>
      infoOf(await completeUpload(call.env.STORE, at, parts)),
    );
  }),
);

datasetRoutes.delete(
  "/v1/datasets/:name/uploads/:upload",
  route("key", async (call) => {
    const at = validate(inUpload, call.context.req.param());
    await abortUpload(call.env.STORE, at);
    return call.json({ upload: at.upload, warnings: [] });
  }),
);

/** The file is known only once it has streamed past, so a repeat's is read too, and compared with the first. */
async function storeOnce(
  call: Call,
  name: string,
  upload: CsvUpload,
  ofBody: Promise<ArrayBuffer>,
): Promise<DatasetInfo> {
  let isRepeat = true;
  const { digest, ...info } = await actOnce(call.env.STORE, call.idempotencyKey, ["dataset", name], async () => {
    isRepeat = false;
    return { ...infoOf(await storeBody(call, name, upload)), digest: hexOf(await ofBody) };
  });
  if (isRepeat) await upload.body.pipeTo(new WritableStream());
  if (digest !== hexOf(await ofBody)) throw keyReused();
  return info;
}

async function storeBody(call: Call, name: string, { body, hasLength }: CsvUpload): Promise<DatasetFile> {
  const bucket = call.env.STORE;
  if (hasLength) return storeDataset(bucket, { name, file: crypto.randomUUID() }, (key) => bucket.put(key, body, {}));
  await call.run(call.host.claim(PARTS_HELD * SMALLEST_PART_BYTES, "the upload"));
  return uploadStream(bucket, name, body);
}

async function answerOnce(call: Call, request: string[], act: () => Promise<object>): Promise<Response> {
  return call.json({ ...(await actOnce(call.env.STORE, call.idempotencyKey, request, act)), warnings: [] });
}

function infoOf({ name, bytes, created }: DatasetFile): DatasetInfo {
  return { name, bytes, created };
}
