// A job from its file to its answer. Each step runs this from the top, and passes over the loops that have ended.
import type { JobRequest } from "../../sdk/contracts/jobs.ts";
import { reweightDataset, weightColumnName } from "../../sdk/operations/reweight.ts";
import { wait } from "../../sdk/run.ts";
import { readDataset, type SourceDataset } from "../../sdk/tables/dataset.ts";
import { documentSize, modelSize, modelToBytes } from "../../shared/classifier/bytes.ts";
import { documentOf } from "../../shared/classifier/document.ts";
import { train } from "../../shared/classifier/train.ts";
import type { Host } from "../../shared/work/host.ts";
import type { Task } from "../../shared/work/task.ts";
import { fileKey } from "../storage/datasets.ts";
import { saveModel } from "../storage/models.ts";
import { writeOutput } from "./output.ts";
import { type JobRecord, present } from "./record.ts";

export interface Workplace {
  job: JobRecord;
  bucket: R2Bucket;
  host: Host;
  partBytes: number;
  /** Throws where the job has been cancelled or taken over. */
  confirm: () => Promise<void>;
}

export interface Finished extends Pick<JobRecord, "output"> {
  answer: object;
}

export function* jobTask(request: JobRequest, place: Workplace): Task<Finished> {
  const { job, bucket, host, partBytes } = place;
  function* read(offset: number, length: number): Task<Uint8Array> {
    const range = present(yield* wait(bucket.get(fileKey(job.dataset), { range: { offset, length } })));
    return yield* wait(range.bytes());
  }
  const file = { size: job.dataset.bytes, read, stretch: partBytes };
  const dataset = yield* readDataset(file, { path: "data", csv: (request.train ?? request.reweight)?.csv }, host);
  if (request.train) return yield* trainOn(dataset, request.train, place);
  return yield* reweightOn(dataset, request.reweight as NonNullable<JobRequest["reweight"]>, place);
}

function* trainOn(
  dataset: SourceDataset,
  request: NonNullable<JobRequest["train"]>,
  { job, bucket, host, confirm }: Workplace,
): Task<Finished> {
  const { name } = request;
  const { model, ...answer } = yield* train(dataset, request, host);
  yield* host.claim(name === undefined ? documentSize(model) : modelSize(model), "the model");
  if (name === undefined) return { answer: { model: documentOf(model), ...answer } };
  yield* wait(confirm());
  const stored = { name, bytes: modelToBytes(model), public: request.public, id: job.id };
  return { answer: { model: `${name}@${yield* wait(saveModel(bucket, stored))}`, ...answer } };
}

function* reweightOn(
  dataset: SourceDataset,
  request: NonNullable<JobRequest["reweight"]>,
  { job, bucket, host }: Workplace,
): Task<Finished> {
  const name = weightColumnName(request, dataset.names);
  const { summary, weights } = yield* reweightDataset(request, dataset, host);
  return { answer: summary, output: yield* writeOutput(bucket, job.id, dataset, { name, weights }, host) };
}
