import * as z from "zod";
import { fitFields, storeFields, trainAnswer } from "./classifier.ts";
import { reweightFields, reweightSummary } from "./distribution.ts";
import type { Operation } from "./operation.ts";
import { inOneForm, listOf, storedName, strict, warnings } from "./parts.ts";
import { problem } from "./problem.ts";
import { cursor, deleted } from "./stored.ts";

/** R2's rule for an upload in parts. */
export const MOST_PARTS = 10_000;

const datasetInfo = z
  .object({
    name: z.string(),
    bytes: z.int().describe("The size of its CSV."),
    created: z.string().describe("When it was stored, in ISO 8601."),
  })
  .meta({ id: "DatasetInfo" });

const storedDataset = z.object({ ...datasetInfo.shape, warnings }).meta({ id: "StoredDataset" });

const datasetList = z.object({ datasets: z.array(datasetInfo), cursor, warnings }).meta({ id: "DatasetList" });

const upload = z
  .object({ upload: z.string().describe("Names this upload in the calls that follow."), warnings })
  .meta({ id: "Upload" });

const partFields = {
  part: z.int().min(1).max(MOST_PARTS).describe("The part's place in the file, counted from 1."),
  etag: z.string().max(1000).describe("The receipt for this part."),
};

const uploadedPart = z.object({ ...partFields, warnings }).meta({ id: "UploadedPart" });

export const completeUploadRequest = strict({
  parts: listOf(strict({ ...partFields, warnings: warnings.optional() })).describe("What each part's call answered."),
}).meta({ id: "CompleteUploadRequest" });

const dataset = storedName.describe("The stored dataset to read, as it is when the job is created.");

export const jobRequest = inOneForm(
  strict({
    train: strict({ dataset, ...fitFields, ...storeFields })
      .meta({ id: "TrainJob", description: "A train request, with `dataset` in place of `data`." })
      .optional(),
    reweight: strict({ dataset, ...reweightFields })
      .meta({ id: "ReweightJob", description: "A reweight request, with `dataset` in place of `data`." })
      .optional(),
  }),
  [
    { needs: ["train"], bars: ["reweight"] },
    { needs: ["reweight"], bars: ["train"] },
  ],
  'Give either "train" or "reweight".',
  { id: "JobRequest" },
);

const progress = z
  .object({
    phase: z.enum(["reading", "preparing", "tuning", "fitting", "explaining", "finishing"]),
    rows: z.int().describe("Rows of the dataset read so far."),
    iteration: z.int().optional(),
    distance: z.number().optional().describe("From the optimum. The optimiser stops when it is at most `tolerance`."),
    tolerance: z.number().optional(),
    fraction: z.number().optional().describe("A guess at the share of this phase that is done, from 0 to 1."),
  })
  .meta({ id: "JobProgress" });

const usage = z
  .object({
    steps: z.int().describe("Workflow steps that reached a checkpoint or the end."),
    reads: z.int().describe("R2 operations of class B."),
    writes: z.int().describe("R2 operations of class A."),
  })
  .meta({ id: "JobUsage", description: "What the job's completed steps used." });

const jobInfo = z
  .object({
    id: z.string(),
    kind: z.enum(["train", "reweight"]),
    dataset: z.string(),
    status: z.enum(["queued", "running", "done", "failed", "cancelled"]),
    created: z.string().describe("In ISO 8601."),
  })
  .meta({ id: "JobInfo" });

const job = z
  .object({
    ...jobInfo.shape,
    progress,
    usage,
    result: z
      .union([trainAnswer, reweightSummary])
      .optional()
      .describe("Once done: the answer of `train`, or that of `reweight` without `weights`, which are in the output."),
    error: problem.optional(),
    warnings,
  })
  .meta({ id: "Job" });

const jobList = z.object({ jobs: z.array(jobInfo), cursor, warnings }).meta({ id: "JobList" });

const purgedJob = z.object({ id: z.string(), warnings }).meta({ id: "PurgedJob" });

export type DatasetInfo = z.output<typeof datasetInfo>;
export type JobRequest = z.output<typeof jobRequest>;
export type JobInfo = z.output<typeof jobInfo>;
export type JobProgress = z.output<typeof progress>;
export type JobUsage = z.output<typeof usage>;

const calls: Omit<Operation, "key">[] = [
  {
    id: "datasets.list",
    method: "GET",
    path: "/v1/datasets",
    summary: "The stored datasets.",
    answer: datasetList,
    pages: "datasets",
  },
  {
    id: "datasets.get",
    method: "GET",
    path: "/v1/datasets/{name}",
    summary: "The size and age of a stored dataset.",
    answer: storedDataset,
  },
  {
    id: "datasets.put",
    method: "PUT",
    path: "/v1/datasets/{name}",
    summary: "Stores or replaces a dataset that fits one request.",
    request: "csv",
    answer: storedDataset,
    stores: true,
  },
  {
    id: "datasets.delete",
    method: "DELETE",
    path: "/v1/datasets/{name}",
    summary: "Deletes a dataset. A job that is reading it goes on.",
    answer: deleted,
  },
  {
    id: "datasets.startUpload",
    method: "POST",
    path: "/v1/datasets/{name}/uploads",
    summary: "Starts an upload in parts. Nothing shows under the name until it is completed.",
    answer: upload,
    stores: true,
  },
  {
    id: "datasets.putPart",
    method: "PUT",
    path: "/v1/datasets/{name}/uploads/{upload}/parts/{part}",
    summary: "Sends one part, counted from 1. All parts but the last have one size, of 5 MiB or more.",
    request: "csv",
    answer: uploadedPart,
  },
  {
    id: "datasets.completeUpload",
    method: "POST",
    path: "/v1/datasets/{name}/uploads/{upload}/complete",
    summary: "Joins the parts, and stores or replaces the dataset.",
    request: completeUploadRequest,
    answer: storedDataset,
    stores: true,
  },
  {
    id: "datasets.abortUpload",
    method: "DELETE",
    path: "/v1/datasets/{name}/uploads/{upload}",
    summary: "Gives up an upload in parts, and deletes them.",
    answer: upload,
  },
  {
    id: "jobs.create",
    method: "POST",
    path: "/v1/jobs",
    summary: "Starts to train on a stored dataset, or to reweight it.",
    request: jobRequest,
    answer: job,
    status: 202,
    stores: true,
  },
  { id: "jobs.list", method: "GET", path: "/v1/jobs", summary: "The jobs.", answer: jobList, pages: "jobs" },
  {
    id: "jobs.get",
    method: "GET",
    path: "/v1/jobs/{id}",
    summary: "A job's status and progress, and in the end its result or error.",
    answer: job,
  },
  {
    id: "jobs.output",
    method: "GET",
    path: "/v1/jobs/{id}/output",
    summary: "A reweighted dataset, as CSV.",
    answer: "csv",
  },
  {
    id: "jobs.retry",
    method: "POST",
    path: "/v1/jobs/{id}/retry",
    summary: "Has a job that failed or was interrupted go on from its last checkpoint.",
    answer: job,
    status: 202,
  },
  {
    id: "jobs.cancel",
    method: "DELETE",
    path: "/v1/jobs/{id}",
    summary: "Cancels a job, and deletes its checkpoint. A job that is done stays as it is.",
    answer: job,
  },
  {
    id: "jobs.purge",
    method: "POST",
    path: "/v1/jobs/{id}/purge",
    summary: "Deletes a job with its result and output, cancelling it if need be. A model that it stored stays.",
    answer: purgedJob,
  },
];

export const jobOperations: Operation[] = calls.map((call) => ({ ...call, key: "always" }));
